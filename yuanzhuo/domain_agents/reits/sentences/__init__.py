"""Reading a calculator's inputs from a sentence, with no model."""
