"""One claimed job in a process of its own: `python -m jobs.alone HOLDER`."""

import sys

import django


def main(holder: str) -> None:
    django.setup()
    from jobs.models import Job
    from jobs.queueing import Lease
    from jobs.working import run_here

    for job in Job.objects.filter(holder=holder):
        run_here(Lease(job))


if __name__ == "__main__":
    main(sys.argv[1])
