rule beyond:
    input:
        rules.hand_frequencies.output,
