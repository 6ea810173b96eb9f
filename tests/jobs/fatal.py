"""A task that a process of its own can import."""

import os
import signal

from jobs.queueing import task

POISON = 13
given_up = {}


@task("judge", tries=60, give_up=lambda subject, reason: given_up.update({subject: str(reason)}))
def risky(lease):
    if lease.job.subject == POISON:
        os.kill(os.getpid(), signal.SIGKILL)
    with lease.finishing():
        pass
