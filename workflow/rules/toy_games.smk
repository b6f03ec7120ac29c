rule toy_games:
    input:
        rules.hand_frequencies.output,
