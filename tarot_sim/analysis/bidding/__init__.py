"""What to bid with a hand, a file of hands, or a worksheet of them."""
