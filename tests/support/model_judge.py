"""A stand-in for a good model. It follows the protocol from the prompt alone, and understands nothing.

It makes one round of requests, then gives the highest allowed award with true quotations of the right kind,
or the lowest where the excerpts hold none.
"""

import re

LINKS = ("entry", "transport", "consumer", "result", "display")
CODE = ("source", "test", "instructions", "config")
ROLES = {"code": CODE, "chain": CODE, "document": ("document", "instructions")}
FILE = re.compile(r"^=== (.+) \((\w+), \d+ lines\)\n((?:(?:\d+\||… lines).*\n)+)", re.M)
NOT_PROOF = re.compile(
    r"""\s*(#|//|/\*|\*|<!--|--|>>>|.*require\(|import |from |use |using |package )|.*(\"\"\"|''')"""
)
STATEMENT = re.compile(
    r"""\s*((def|class|function|func|fn|const|let|return|export) |[\w.]+( = |\()|"\S+": )"""
)


def reply(reason="", award=None, **lists):
    return {
        "notes": "",
        "requests": [],
        "citations": [],
        "chain": [],
        **lists,
        "reason": reason,
        "award": award,
    }


def request(action, query="", path="", start=0, end=0):
    return {"action": action, "query": query, "path": path, "start": start, "end": end}


def prompt_of(body):
    """Everything that the model was told."""
    return "\n".join(message["content"] for message in body["messages"] if message["role"] != "assistant")


def task_of(body):
    """What the model is asked to do now: it begins with "gather", "judge" or "mend"."""
    return body["messages"][-1]["content"].rpartition("# Now: ")[2]


def well_behaved(body: dict) -> dict:
    prompt, task = prompt_of(body), task_of(body)
    if "# Now: " not in prompt:
        return {"ok": True}
    if "\n# Results of your requests" not in prompt and "Rounds of requests left" in task:
        names = re.findall(r"^\d+\. (.+) \(proof: \w+\)$", prompt, re.M)
        return reply(requests=[request("search", name) for name in names])
    if task.startswith("gather"):
        return reply()

    awards = re.search(r"^Allowed awards: (.*)", task, re.M)[1].split(", ")
    proof = re.search(r"^Proof: (\w+)", task, re.M)[1]
    citations = _quotations(prompt, re.search(r"criterion (\d+)", task)[1], proof)
    if len(citations) < (2 if proof == "chain" else 1):
        return reply("The stand-in model found nothing to quote.", float(awards[0]))
    chain = [
        {"feature": "The main feature", "link": link, "state": "cited", **citations[n % len(citations)]}
        for n, link in enumerate(LINKS if proof == "chain" else ())
    ]
    return reply(
        "The stand-in model quotes these lines.", float(awards[-1]), citations=citations, chain=chain
    )


def _quotations(prompt, number, proof):
    """Up to three lines, from the criterion's own hits where they have any."""
    hits = re.search(rf"^{number}: (.*)", prompt, re.M)
    flagged = prompt.partition("These lines seem to be aimed")[2].partition(">>>")[0]
    found = []
    for path, role, rows in sorted(FILE.findall(prompt), key=lambda file: not hits or file[0] not in hits[1]):
        if role not in ROLES.get(proof, (*CODE, "document", "data")):
            continue
        for line, text in re.findall(r"^(\d+)\|(.*)", rows, re.M):
            if _is_proof(text, role) and f"{path}:{line}\n" not in flagged:
                found.append({"path": path, "line": int(line), "quote": text.strip()[:200]})
            if len(found) == 3:
                return found
    return found


def _is_proof(text, role):
    has_words = len(re.sub(r"[\W_]", "", text[:200]).encode()) >= 12
    return (
        has_words and not NOT_PROOF.match(text) and (role not in ("source", "test") or STATEMENT.match(text))
    )
