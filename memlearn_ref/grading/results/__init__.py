"""The results folder, which lasts for a term. Each of its guarantees has a module:

owner        it belongs to one assignment, and remembers its seed
class_list   nothing about who is in the class, or whose work counts, changes unseen
holding      no mark counts in a task that most of the class fails, until the teacher has looked
final        no mark by hand disappears unseen
files        there is one run at a time, and a crash loses nothing
"""
