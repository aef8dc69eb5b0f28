"""The semantic net: facts and values, queries over them, and changes to them."""
