"""Talking to our GTP engine in the test's own process."""

from engine.core.worker import never_stop


class Transcript:
    """A console that keeps what is written, for a client that waits for no analysis."""

    text = ""

    def write(self, text):
        self.text += text

    def listen(self):
        return never_stop() + 1


def response(engine, line):
    """Return the whole response to one line, which for a blank one is nothing."""
    engine.respond(line, transcript := Transcript())
    return transcript.text
