import os
import re
import subprocess
import sys
from pathlib import Path

from operations.options import BucketOptions, ServiceOptions

ROOT = Path(__file__).parents[2]


def test_djangos_deployment_check_is_clean_once_the_address_is_https(tmp_path):
    env = os.environ | {"PROOFMARK_HOME": str(tmp_path), "PROOFMARK_URL": "https://proofmark.example.org"}
    command = [sys.executable, ROOT / "manage.py", "check", "--deploy", "--fail-level=WARNING"]
    done = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_guide_lists_every_setting_of_the_service():
    listed = set(re.findall(r"PROOFMARK_\w+", (ROOT / "docs/operator.md").read_text()))
    for options in (ServiceOptions, BucketOptions):
        assert {options.model_config["env_prefix"] + name.upper() for name in options.model_fields} <= listed
