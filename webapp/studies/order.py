"""The order in which each participant meets the prompts."""

from random import Random

from webapp.studies.plan import Plan


def schedule(plan: Plan, number: int) -> list[int]:
    """Each trial's prompt for the participant with this number, from 1. Practice comes first."""
    count = len(plan.prompts)
    random = Random(f"{plan.seed}:{number}")
    prompts = list(range(count))
    if plan.order == "counterbalanced":
        blocks = (balanced_row(count, number - 1 + block) for block in range(plan.repetitions))
        trials = [prompt for block in blocks for prompt in block]
    else:
        trials = prompts * plan.repetitions
    if plan.order == "random":
        random.shuffle(trials)
    if plan.order != "fixed":
        random.shuffle(prompts)
    return [prompts[index % count] for index in range(plan.practice)] + trials


def balanced_row(count: int, row: int) -> list[int]:
    """A row of Williams's Latin square, in which each prompt follows each other equally often.

    That takes `count` rows, or twice as many if `count` is odd.
    """
    zigzag = [(step + 1) // 2 if step % 2 else -(step // 2) for step in range(count)]
    shifted = [(prompt + row) % count for prompt in zigzag]
    return shifted[::-1] if count % 2 and row // count % 2 else shifted
