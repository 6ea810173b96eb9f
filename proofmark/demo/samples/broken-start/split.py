def split_bill(cents, people):
    if cents < 0 or not 1 <= people <= 100:
        raise ValueError("need a bill of 0 or more, and 1 to 100 people")
    share, left_over = divmod(cents, people)
    return [share + 1] * left_over + [share] * (people - left_over)
