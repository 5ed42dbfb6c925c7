from tides import FACTOR


def is_heavy(kg: int) -> bool:
    return kg * FACTOR > 8
