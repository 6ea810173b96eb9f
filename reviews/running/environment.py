"""Every variable that an entry's programs are given. Nothing comes from our own environment."""

from urllib.parse import urlsplit

from reviews.running.options import RunOptions
from reviews.running.plan import Plan
from reviews.running.result import StepName
from reviews.sandbox.box import ENTRY, HOME
from reviews.sandbox.toolchains import Toolchains

UNATTENDED = {
    "USER": "entry",
    "NO_COLOR": "1",
    "BROWSER": "none",
    "HUSKY": "0",  # there is no .git to put hooks in
    "PYTHONUNBUFFERED": "1",
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    "PIP_NO_INPUT": "1",
    "PIP_NO_CACHE_DIR": "1",
    "PIP_RETRIES": "2",
    "STREAMLIT_SERVER_HEADLESS": "true",
    "npm_config_prefix": f"{HOME}/.local",
    "npm_config_audit": "false",
    "npm_config_fund": "false",
    "npm_config_update_notifier": "false",
    "npm_config_fetch_retry_mintimeout": "500",
    "npm_config_fetch_retry_maxtimeout": "2000",
}
CA_VARIABLES = ("SSL_CERT_FILE", "PIP_CERT", "REQUESTS_CA_BUNDLE", "NODE_EXTRA_CA_CERTS")
PROXY_VARIABLES = (
    *("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY", "YARN_HTTP_PROXY", "YARN_HTTPS_PROXY"),
)


def for_step(name: StepName, plan: Plan, toolchains: Toolchains) -> dict[str, str]:
    # An environment that the install step makes comes first, as if each later step had activated it.
    made = [
        f"{ENTRY}/{folder}/bin" for folder in (".venv", "venv") if not plan.root.has(f"{folder}/pyvenv.cfg")
    ]
    own = [*made, f"{HOME}/venv/bin", f"{HOME}/.local/bin"]
    variables = {**UNATTENDED, "PATH": ":".join([*own, toolchains.path, f"{ENTRY}/node_modules/.bin"])}
    if toolchains.ca_bundle:
        variables |= dict.fromkeys(CA_VARIABLES, toolchains.ca_bundle)
    if name == "test":
        variables["CI"] = "true"  # ends watch modes; in a build it would turn warnings into errors
    if name == "start" and plan.port_variable:
        variables["PORT"] = str(plan.port_variable)
    return variables


def for_downloads(proxy_url: str, options: RunOptions) -> dict[str, str]:
    variables = dict.fromkeys(PROXY_VARIABLES, proxy_url)
    port = urlsplit(proxy_url).port
    java = [f"-D{scheme}.proxyHost=127.0.0.1 -D{scheme}.proxyPort={port}" for scheme in ("http", "https")]
    variables["JAVA_TOOL_OPTIONS"] = " ".join(java)
    if options.pypi_mirror:
        variables |= dict.fromkeys(("PIP_INDEX_URL", "UV_DEFAULT_INDEX"), options.pypi_mirror)
        if options.pypi_mirror.startswith("http://"):
            variables["PIP_TRUSTED_HOST"] = urlsplit(options.pypi_mirror).hostname or ""
    if options.npm_mirror:
        names = ("npm_config_registry", "YARN_NPM_REGISTRY_SERVER")
        variables |= dict.fromkeys(names, options.npm_mirror)
    return variables
