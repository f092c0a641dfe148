"""What a character can buy or choose."""
