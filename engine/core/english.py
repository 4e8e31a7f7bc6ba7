"""Numbers in sentences."""


def counted(number: int, noun: str, plural: str = "") -> str:
    """Such as "one move" or "12 stones"."""
    words = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    amount = words[number] if number < len(words) else number
    return f"{amount} {noun if number == 1 else plural or noun + 's'}"
