"""The check of GDScript's style finds each fault, and passes a script without any."""

import unittest

from gdscript_style import check

GOOD = '''@tool
class_name Good
extends Node
## A "comment" (unbalanced.

signal done(how: int)
enum Kind { ONE = 1, TWO }
const Other := preload("other.gd")
@export_range(0, 9) var size := 3:
\tset(value):
\t\tsize = value
var _text := """a ( # in
two lines"""
@onready var child := $Child


func find(where: Vector2i = Vector2i(1, 2), _unused := "#") -> int:
\tif where.x:
\t\tsize = 1
\telif where.y:
\t\treturn 1
\telse:
\t\tsize = 2
\treturn 0
'''
BAD = {
    "max-line-length": "#" * 101,
    "trailing-whitespace": "var a ",
    "mixed-tabs-and-spaces": "func f():\n\t pass",
    "duplicated-load": 'var a = load("a")\nvar b = load("a")',
    "max-file-lines": "\n" * 1001,
    "function-name": "func doIt():\n\tpass",
    "class-name": "class_name a_b",
    "sub-class-name": "class a_b:\n\tpass",
    "signal-name": "signal Done",
    "enum-name": "enum kind { A }",
    "enum-element-name": "enum Kind {\n\tA,\n\tb,\n}",
    "constant-name": "const a = 1",
    "load-constant-name": 'const a = preload("a")',
    "class-variable-name": "class A:\n\t@export var B",
    "function-variable-name": "func f():\n\tif 1:\n\t\tvar _a",
    "loop-variable-name": "func f():\n\tfor I in 3:\n\t\tpass",
    "function-argument-name": "func f(A):\n\treturn A",
    "function-arguments-number": f"func f({'_a, ' * 11}):\n\tpass",
    "unused-argument": "func f(a):\n\tpass",
    "unnecessary-pass": "func f():\n\tf()\n\tpass",
    "no-else-return": "func f():\n\tif 1:\n\t\treturn\n\telse:\n\t\tf()",
    "no-elif-return": "func f():\n\tif 1:\n\t\treturn\n\telif 2:\n\t\tf()",
    "max-returns": "func f():\n" + "\treturn\n" * 7,
    "max-public-methods": "func f():\n\tpass\n" * 21,
    "class-definitions-order": "var a\nsignal b",
}


class Style(unittest.TestCase):
    def test_a_good_script_passes(self):
        self.assertEqual(check(GOOD), [])

    def test_each_fault_is_found_unless_its_rule_is_off(self):
        for rule, source in BAD.items():
            self.assertEqual([found for _, found in check(source)], [rule])
            self.assertEqual(check(f"# gdlint: disable={rule}\n{source}"), [])


if __name__ == "__main__":
    unittest.main()
