from .classify import SECTIONS, classify


def render(subjects):
    groups = {section: [] for section in SECTIONS}
    for subject in filter(str.strip, subjects):
        section, text = classify(subject)
        if text not in groups[section]:
            groups[section].append(text)
    lines = ["# 发布说明"]
    for section, texts in groups.items():
        if texts:
            lines += ["", f"## {section}", *(f"- {text}" for text in texts)]
    return "\n".join(lines)
