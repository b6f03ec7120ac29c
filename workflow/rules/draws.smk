rule draws:
    input:
        rules.hand_frequencies.output,
