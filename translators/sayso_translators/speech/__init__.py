"""English as it is spoken: words, numbers, signs, sounds and the spelling of names."""
