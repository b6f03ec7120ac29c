rule tutorial:
    input:
        rules.hand_frequencies.output,
