import sys

from .render import render

print(render(sys.stdin.read().splitlines()))
