"""Do insects fly earlier or later than they did?"""
