"""What a feature may use: replies, records, buttons, memory and the meter."""
