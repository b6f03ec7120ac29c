rule strategy:
    input:
        rules.hand_frequencies.output,
