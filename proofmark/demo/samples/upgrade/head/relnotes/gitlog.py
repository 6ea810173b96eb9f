import subprocess


class GitError(Exception):
    pass


def run_git(*args):
    try:
        done = subprocess.run(["git", *args], capture_output=True, encoding="utf-8", check=True)
    except FileNotFoundError as error:
        raise GitError("没有找到 git，请先安装。") from error
    except subprocess.CalledProcessError as error:
        raise GitError(f"git 执行失败：{error.stderr.strip()}") from error
    return done.stdout.strip()


def latest_tag():
    try:
        return run_git("describe", "--tags", "--abbrev=0")
    except GitError:
        return None


def read_subjects(since=None):
    """还没有任何标签时，降级为最近 50 条提交。"""
    start = since or latest_tag()
    span = f"{start}..HEAD" if start else "--max-count=50"
    return run_git("log", "--no-merges", "--format=%s", span).splitlines()
