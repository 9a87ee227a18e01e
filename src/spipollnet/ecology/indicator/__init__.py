"""How is the average insect doing, with the first year at 100?"""
