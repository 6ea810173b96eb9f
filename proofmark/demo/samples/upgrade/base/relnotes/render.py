def render(subjects):
    lines = ["# 发布说明", ""]
    lines += [f"- {subject}" for subject in subjects if subject.strip()]
    return "\n".join(lines)
