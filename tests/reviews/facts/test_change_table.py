import pytest

from entries.snapshot import Change, Diff

DIFF = Diff(
    base="0" * 40,
    branch="main",
    changes=(
        Change(path="src/a.ts", status="modified"),
        Change(path="src/lib/b.ts", status="renamed", old_path="src/old.ts"),
    ),
)


def table(*cells):
    return "| 文件 | 改造前 | 改造后 |\n|-|-|-|\n" + "".join(
        f"| {cell} | 见 x.ts | 更快 |\n" for cell in cells
    )


@pytest.mark.parametrize(
    ("files", "share"),
    [
        ({"docs/改造对照表.md": table("`src/a.ts`", "src/c.ts")}, 0.5),
        ({"README.md": "# 工具\n## 三、改造对照表\n" + table("src/a.ts、src/c.ts<br>d.ts")}, 0.3333),
        ({"CHANGE_TABLE.md": table("./SRC/A.ts", "src\\lib\\b.ts", "old.ts", "src/lib/", "src/*.ts")}, 1),
        ({"docs/design.md": "## Change table\n- `tool/src/a.ts`: faster\n## Other\n- `z.ts`"}, 1),
        ({"改造对照表.md": table("a.ts/b.ts", "src/{a,c}.ts")}, 1),
        ({"docs/notes.md": table("src/c.ts")}, 0),
        ({"改造对照表.csv": "文件,说明\nsrc/a.ts,更快\nsrc/c.ts,未改动\n".encode("gbk")}, 1),
        ({"改造对照表.md": table("src/a.ts"), "docs/plan.md": "## Files changed\n- x.ts\n- y.ts"}, 1),
    ],
)
def test_the_tables_paths_are_looked_up_in_the_diff(facts_of, files, share):
    assert facts_of(files, diff=DIFF)["diff.table_share"].value == share


def test_paths_that_are_not_in_the_diff_are_listed_with_their_rows(facts_of):
    fact = facts_of({"改造对照表.md": table("src/a.ts", "src/c.ts")}, diff=DIFF)["diff.table_missing"]
    assert (fact.value, [source.line for source in fact.sources]) == (("src/c.ts",), [4])


@pytest.mark.parametrize(
    ("files", "diff"),
    [
        ({"改造对照表.md": table("src/a.ts")}, None),
        ({"改造对照表.md": table("登录模块")}, DIFF),
        ({"改造对照表.xlsx": b"PK\3\4\0\0"}, DIFF),
        ({"README.md": "工具"}, DIFF),
    ],
)
def test_without_a_diff_or_a_table_of_paths_the_share_is_unknown(facts_of, files, diff):
    fact = facts_of(files, diff=diff)["diff.table_share"]
    assert (fact.value, fact.applicable) == (None, True)
