"""A short name for some content, for keys and file names that must be the same on every run."""

from hashlib import blake2b


def checksum(content: bytes, digits: int) -> str:
    """Return that many hexadecimal digits, which must be an even number."""
    return blake2b(content, digest_size=digits // 2).hexdigest()
