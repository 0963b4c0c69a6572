from tefuda.baked import chapter, people, title

title("Sets")
people(2)
chapter("Rules", "Beat the last set with as many cards of a higher rank, or pass.")
