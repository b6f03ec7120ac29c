rule population:
    input:
        rules.hand_frequencies.output,
