"""The lines that decide each Track 2 criterion are in the first evidence for the Chinese samples."""

import re
from functools import cache
from pathlib import Path

import pytest

import proofmark
from reviews.corpus import Corpus
from reviews.inspection import inspect
from standards.loading import load_rubric
from tests.support.snapshots import snapshot_of

SAMPLES = Path(proofmark.__file__).parent / "demo/samples"
FIRST = 8

STRONG = {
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

UPGRADE = {
    "范式完整性": ["1. **现状与需求分析**"],
    "自评等级合理性": ["自评等级：B", "# 给 AI 的说明"],
    "范式与日志一致性": ["1. **现状与需求分析**", "| 范式步骤 | 改动文件 |"],
    "反馈回路": ["回到第 3 步"],
    "IDE集成深度": ['"label": "生成发布说明"', "def main("],
    "问题定义是否明确": ["分类和去重全靠手工"],
    "改进前后流程对比": ["改造前：查上一个标签", "改造后：运行任务"],
    "自动化覆盖环节合理": ["查标签由 `latest_tag()` 完成", "def latest_tag(", "def classify(", "def render("],
    "局限性说明": ["都会落入“其他”"],
    "安装方式清晰": ["没有第三方依赖"],
    "错误处理覆盖": ["`run_git()` 抛出 `GitError`", "except FileNotFoundError", 'print(f"relnotes：{error}"'],
    "重试与降级机制": ["本地命令不做重试", "--max-count=50"],
    "范式复杂度": ["范式共 4 个步骤", "1. **现状与需求分析**"],
    "覆盖面": ["覆盖的开发环节", "| 范式步骤 | 改动文件 |"],
    "集成方式与技术难度": ["集成方式：CLI", "def main(", '"label": "生成发布说明"'],
    "README 完整性": ["## 简介", "## 环境与安装", "## 用法"],
    "API/架构文档": ["## 模块"],
    "启动与构建说明": ["python3 -m relnotes --help"],
    "文档一致性": ["## 模块", "def read_subjects("],
    "AI使用记录": ["| 范式步骤 | 改动文件 |"],
    "调用细节": ["工具均为 Claude Code", "| 做了什么 |"],
    "效率数据": ["| 做了什么 |", "约 12 分钟"],
    "真实性验证": ["| 范式步骤 | 改动文件 |"],
}

DECIDING = {"strong": STRONG, "upgrade/head": UPGRADE}
TAGS = {"strong": "track2-ide-new", "upgrade/head": "track2-ide-upgrade"}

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


def plain(sample):
    folder = SAMPLES / sample
    paths = [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"]
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def buried(sample):
    """The code moves to `zzz/`, behind 200 kB of documents on the criteria's own subjects."""
    files = {
        f"zzz/{path}" if path.endswith((".js", ".py")) else path: data for path, data in plain(sample).items()
    }
    for number in range(40):
        topic = TOPICS[number % len(TOPICS)]
        sections = (
            f"## {topic}漫谈 {number}.{n}\n\n{f'业界对{topic}有许多看法，值得认真研究。' * 9}\n\n"
            for n in range(10)
        )
        files[f"docs/articles/{number}.md"] = "".join(sections).encode()
    assert sum(len(data) for path, data in files.items() if "articles" in path) > 200_000
    return files


@cache
def first_evidence(sample, layout):
    rubric = load_rubric(TAGS[sample])
    corpus = Corpus(snapshot_of(layout(sample)))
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


@pytest.mark.parametrize("sample", DECIDING)
def test_every_criterion_is_checked(sample):
    assert set(first_evidence(sample, plain)) == set(DECIDING[sample])


@pytest.mark.parametrize("criterion", STRONG)
@pytest.mark.parametrize("layout", [plain, buried])
@pytest.mark.parametrize("sample", DECIDING)
def test_the_deciding_lines_are_in_the_first_evidence(sample, layout, criterion):
    evidence = first_evidence(sample, layout)[criterion]
    assert [words for words in DECIDING[sample][criterion] if words not in evidence] == []


@pytest.mark.parametrize("layout", [plain, buried])
def test_most_functions_in_the_architecture_table_are_shown_beside_it(layout):
    design = (SAMPLES / "strong/docs/design.md").read_text(encoding="utf-8")
    claimed = re.findall(r"`(\w+)\(\)`", design.split("## 2.")[1].split("## 3.")[0])
    shown = [
        name for name in claimed if f"function {name}(" in first_evidence("strong", layout)["文档一致性"]
    ]
    assert len(shown) > len(claimed) / 2
