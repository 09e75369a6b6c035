"""Small pieces of English that every package needs."""


def counted(count: float, thing: str, things: str = "") -> str:
    """`1 turn`, `2.5 days`, `1,200 worlds`. `things` is a plural that an s does not make."""
    number = f"{count:,}" if isinstance(count, int) else f"{count:,g}"
    return f"{number} {thing if abs(count) == 1 else things or thing + 's'}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def phrase(key: str) -> str:
    """`gas-giant` is Gas giant."""
    return capitalised(key.replace("-", " "))


def term(word: str) -> str:
    """`very-good` is Very Good, and `front-3` is Front 3."""
    return word.replace("-", " ").title()


def article(thing: str) -> str:
    """`a scout`, `an ace`."""
    return f"{'an' if thing.lower().startswith(tuple('aeiou')) else 'a'} {thing}"


def signed(number: int) -> str:
    """With a true minus sign."""
    return f"{number:+}".replace("-", "−")


def in_credits(amount: float) -> str:
    """`Cr1,200`, `−Cr50`."""
    return f"{'−' * (amount < 0)}Cr{abs(amount):,}"
