"""Jobs for the thinking process."""

import os


def echo(value, *, stop):
    return value


def wait_for_stop(*, stop):
    while not stop[0]:
        pass
    return "stale"


def fail(*, stop):
    raise ValueError("a hairball")


def process_id(*, stop):
    return os.getpid()


def lack_a_library(*, stop):
    raise ImportError("DLL load failed while importing _dispatcher")


def warm_up():
    pass


def advise_at_leisure(*arguments, stop, is_precompiling):
    from engine.go.ai import assessing

    assessing.INTERPRETED_SECONDS = 60.0
    return assessing.advise(*arguments, stop=stop, is_precompiling=is_precompiling)
