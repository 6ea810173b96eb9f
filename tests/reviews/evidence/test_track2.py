"""The lines that decide each Track 2 criterion are in the first evidence for the Chinese sample entry."""

import re
from pathlib import Path

import pytest

import proofmark
from reviews.corpus import Corpus
from reviews.inspection import inspect
from standards.loading import load_rubric
from tests.support.snapshots import snapshot_of

SAMPLE = Path(proofmark.__file__).parent / "demo/samples/strong"
FIRST = 8

DECIDING = {
    "范式完整性": ["| 1 | 需求澄清 |"],
    "自评等级合理性": ["| 自评等级 |", "name: self-review"],
    "范式与日志一致性": ["| 1 | 需求澄清 |", "| 日期 | 范式步骤 |"],
    "反馈回路": ["带着失败信息回到编码实现"],
    "IDE集成深度": ["registerCommand", '"keybindings"', "function collectEditorContext"],
    "问题定义是否明确": ["瓶颈在代码审查环节"],
    "改进前后流程对比": ["| 环节 | 改进前 |"],
    "自动化覆盖环节合理": ["## 自动化覆盖的环节", "function listStagedFiles", "function runLocalRules"],
    "局限性说明": ["适用于使用 Git"],
    "安装方式清晰": ["npm install\n"],
    "错误处理覆盖": ["async function askModel", "| 场景 | 错误码 |"],
    "重试与降级机制": ["function withRetry", "function fallbackToRules"],
    "范式复杂度": ["| 范式步骤数 |", "| 1 | 需求澄清 |"],
    "覆盖面": ["| 覆盖环节 |", "| 日期 | 范式步骤 |"],
    "集成方式与技术难度": ["| 集成方式 |", "function activate", "function main"],
    "README 完整性": ["## 项目说明", "## 安装", "## 使用示例"],
    "API/架构文档": ["## 2. 架构"],
    "启动与构建说明": ["npm start\n"],
    "文档一致性": ["| 文件 | 主要函数 |"],
    "AI使用记录": ["| 日期 | 范式步骤 |"],
    "调用细节": ["| 提示词要点 | 修改摘要 |"],
    "效率数据": ["耗时（分钟）"],
    "真实性验证": ["| 涉及文件 |"],
}

TOPICS = [
    "错误处理",
    "重试与降级",
    "命令和快捷键",
    "上下文",
    "自动化",
    "集成方式",
    "安装",
    "工作流",
    "反馈",
    "效率",
]


def sample():
    return {str(path.relative_to(SAMPLE)): path.read_bytes() for path in SAMPLE.rglob("*") if path.is_file()}


def buried():
    """The code moves to `zzz/`, behind 200 kB of documents on the criteria's own subjects."""
    files = {f"zzz/{path}" if path.endswith(".js") else path: data for path, data in sample().items()}
    for number in range(40):
        topic = TOPICS[number % len(TOPICS)]
        sections = (
            f"## {topic}漫谈 {number}.{n}\n\n{f'业界对{topic}有许多看法，值得认真研究。' * 9}\n\n"
            for n in range(10)
        )
        files[f"docs/articles/{number}.md"] = "".join(sections).encode()
    assert sum(len(data) for path, data in files.items() if "articles" in path) > 200_000
    return files


@pytest.fixture(scope="module", params=[sample, buried])
def first_evidence(request):
    rubric = load_rubric("track2-ide-new")
    corpus = Corpus(snapshot_of(request.param()))
    inspection, _ = inspect(corpus, rubric)
    return {
        criterion.name: "".join(
            f"{line}\n"
            for item in excerpts[:FIRST]
            for line in corpus.lines(item.path)[item.start - 1 : item.end]
        )
        for dimension, leads in zip(rubric.dimensions, inspection.leads, strict=True)
        for criterion, excerpts in zip(dimension.criteria, leads.evidence, strict=True)
    }


def test_every_criterion_is_checked(first_evidence):
    assert set(first_evidence) == set(DECIDING)


@pytest.mark.parametrize("criterion", DECIDING)
def test_the_deciding_lines_are_in_the_first_evidence(first_evidence, criterion):
    assert [words for words in DECIDING[criterion] if words not in first_evidence[criterion]] == []


def test_most_functions_in_the_architecture_table_are_shown_beside_it(first_evidence):
    table = (SAMPLE / "docs/design.md").read_text(encoding="utf-8").split("## 2.")[1].split("## 3.")[0]
    claimed = re.findall(r"`(\w+)\(\)`", table)
    shown = [name for name in claimed if f"function {name}(" in first_evidence["文档一致性"]]
    assert len(shown) > len(claimed) / 2
