import argparse
import sys

from .gitlog import GitError, read_subjects
from .render import render


def main():
    parser = argparse.ArgumentParser(prog="relnotes", description="从 Git 历史生成发布说明")
    parser.add_argument("--since", help="起点标签，默认为最近的标签")
    parser.add_argument("--stdin", action="store_true", help="从标准输入读取提交标题")
    args = parser.parse_args()
    try:
        subjects = sys.stdin.read().splitlines() if args.stdin else read_subjects(args.since)
    except GitError as error:
        print(f"relnotes：{error}", file=sys.stderr)
        return 2
    print(render(subjects))
    return 0


if __name__ == "__main__":
    sys.exit(main())
