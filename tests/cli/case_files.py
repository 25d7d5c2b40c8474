"""Cases files as people save them give the clean result, or a message that names the cause."""

import os

from command import CommandTest, rows
from user_code import SHAPES

HEADER = "ox,oy,oz,dx,dy,dz,cx,cy,cz,r"
FIRST = "0,0,0,0,0,1,0,0.5,100000,1.5"
CLEAN = f"{HEADER}\n{FIRST}\n0,0,4.5,0,0,1,0,0,5,1\n0,0,0,0,0,1,nan,0,5,1\n"
SWAPPED = "ox,oy,oz,dx,dy,dz,cx,cy,r,cz"
SEMICOLONS = CLEAN.replace(",", ";")
DECIMAL_COMMAS = SEMICOLONS.replace(".", ",")


def each_line(change, text=CLEAN):
    return "".join(change(line) + "\n" for line in text.splitlines())


def with_note(note):
    return each_line(lambda line: line + ("," + ("note" if line == HEADER else note)))


SAVED_FORMS = {
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN[:-1],
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "header case and spaces": CLEAN.replace(HEADER, HEADER.upper().replace(",", " , ")),
    "padded cells": CLEAN.replace(",", ", \u00a0"),
    "quotes": each_line(lambda line: '"' + line.replace(",", '","') + '"'),
    "blank and comment lines": each_line(lambda line: f"\n# it's 5\" wide\n{line}\n,,,,\n  "),
    "title": 'Rays; from the "big, bad scene\n\nexported,today\n' + CLEAN,
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "numpy header": "# " + CLEAN,
    "comment that lists columns": "# r,cx,cy,cz first\n# ox,oy,oz,r\n\n" + CLEAN,
    "row commented out": CLEAN + f"#{FIRST}\n# {FIRST}\n",
    "header repeated": CLEAN.replace(FIRST, f"{FIRST}\n\ufeff{HEADER}"),
    "trailing separators": each_line(lambda line: line + ",,"),
    "index column": each_line(lambda line: ("," if line == HEADER else "7,") + line),
    "columns reversed": each_line(lambda line: ",".join(reversed(line.split(",")))),
    "C numbers": CLEAN.replace("1.5", "1.5f").replace("100000", "1E+05").replace("nan", "-nan"),
    "hex numbers": CLEAN.replace("1.5", "0x1.8p0").replace("0.5", "+.5"),
    "note over two lines": with_note('"one, ""two""\n# three"'),
    "quoted word in a note": with_note('"big" ball'),
    "prose that names columns": CLEAN + "# here cx cy cz and r are all in metres\n",
    "details above": "seed,7,,,,,,,,\n" + CLEAN,
    "row commented out above": f"# {FIRST}\n" + CLEAN,
    "numpy files joined": "# " + CLEAN.replace(FIRST, f"{FIRST}\n# {HEADER}"),
    "a column with a bound's letters": with_note("1").replace("note", "point_max"),
    "three places, and points": CLEAN.replace(",", ";").replace("1.5", "1.500"),
    "three places, and commas": CLEAN.replace(",", ";").replace("1.5", "1.500").replace(".", ","),
    "bits of zero": CLEAN.replace(FIRST, "0x00000000" + FIRST[1:]),
    "inch mark in a note": with_note('5" ball'),
}


class CaseFiles(CommandTest):
    def test_saved_forms_give_the_clean_result(self):
        clean = self.rayulp("solve", self.write("clean.csv", CLEAN))
        self.assertEqual(
            [row["truth"] for row in rows(clean) if row["kernel"] == "gems"],
            ["hit", "hit", "invalid"],
        )
        self.rayulp("run", "--input", "clean.csv", "--out", "clean")
        for form, text in SAVED_FORMS.items():
            with self.subTest(form):
                self.assertEqual(self.rayulp("solve", self.write("saved.csv", text)), clean)
                self.rayulp("run", "--input", "saved.csv", "--out", "saved", "--force")
                self.assert_same_tables("saved", "clean")

    def test_the_standard_input_and_the_locale_change_nothing(self):
        clean = self.rayulp("solve", self.write("clean.csv", CLEAN))
        german = {**os.environ, "LC_ALL": "de_DE.UTF-8"}
        self.assertEqual(self.rayulp("solve", "-", input=CLEAN, env=german), clean)

    def test_what_is_wrong_or_ambiguous_is_named(self):
        for text, *words in [
            ("", "no header"),
            (FIRST + "\n", "no header", HEADER),
            (HEADER + "\n", "none"),
            (CLEAN + "0,0,0,0,0,1,0,0,5\n", "row 5", "column r", "9 cells"),
            (CLEAN + "0,0,0,0,0,1,0,0,5,1,5\n", "row 5", "11 cells"),
            (CLEAN.replace("1.5", ""), "row 2", "column r", "empty"),
            (CLEAN.replace("1.5", "1.5m"), "row 2", "column r", "1.5m"),
            (CLEAN.replace("1.5", '"1,500"'), "row 2", "column r", "semicolons"),
            (CLEAN.replace(",", ";").replace("1.5", "1.500,5"), "row 2", "column r"),
            (CLEAN.replace("1.5", "1e39"), "row 2", "column r", "too large for f32"),
            (CLEAN.replace("1.5", "1e-50"), "row 2", "column r", "too small for f32"),
            (CLEAN.replace("1.5", '"1.5'), "row 2", "quote"),
            (CLEAN.replace(",r", ",radius"), "row 1", "no column r"),
            (with_note("1").replace("note", "OX"), "row 1", "OX", "repeated"),
            (with_note("1").replace("note", "tmin"), "tmin", "t_min"),
            (with_note("1").replace("note", "T-Max"), "T-Max", "t_max"),
            (with_note("1").replace("note", "ux"), "ux", "--shape"),
            (with_note("nan").replace("note", "t_min"), "row 2", "t_min", "NaN"),
            (with_note("-1").replace("note", "t_max"), "row 2", "t_max", "above"),
            (with_note("cube").replace("note", "shape"), "row 2", "shape", "cube"),
            (with_note("cone").replace("note", "shape"), "row 2", "no column ux"),
            (with_note("half").replace("note", "precision"), "row 2", "precision", "half"),
            (with_note("none").replace("note", "result:mine"), "row 2", "result:mine"),
            (f"id,{HEADER}\n#1,{FIRST}\n", "row 2", "#"),
            (CLEAN + "#DIV/0!" + FIRST[1:], "row 5", "column ox", "#DIV/0!"),
            (f"#{HEADER}\n#N/A{FIRST[1:]}", "row 2", "column ox", "#N/A"),
            (DECIMAL_COMMAS.replace("100000", "12.000"), "row 2", "cz", "12000 for", "12.0000 for"),
            (DECIMAL_COMMAS + "0;0;0;0;0;1;0;0;-12.000;1\n", "row 5", "cz", "thousands"),
            (SEMICOLONS.replace("100000", "12,000"), "row 2", "cz", "thousands"),
            (f"{HEADER}\n0,0,0,0,0,1,0,0,12.000,1\n".replace(",", ";"), "row 2", "thousands"),
            (f"title\n{FIRST}\n{CLEAN}", "row 2", "data", "row 3"),
            (f"{FIRST}\n# {CLEAN}", "row 1", "data", "row 2"),
            (DECIMAL_COMMAS.splitlines()[1] + "\n" + DECIMAL_COMMAS, "row 1", "data"),
            (f"# {CLEAN}# {SWAPPED}\n{FIRST}\n", "row 5", "differs", "row 1"),
            (f"{CLEAN}#{SWAPPED.replace(',', ' ')}\n{FIRST}\n", "row 5", "differs"),
            (f"# {SWAPPED}\n# {CLEAN}", "row 2", "differs", "row 1"),
            (f"#id,{HEADER}\n#1,{FIRST}\n2,{FIRST}\n", "row 2", "#"),
            (f'{HEADER},note\n{FIRST},"big\n{FIRST},a\n{FIRST},5" ball\n', "row 2", "quote"),
            (CLEAN.replace("1.5", '"1"5'), "row 2", "column r"),
            (CLEAN.replace("1.5", "0x40000000"), "column r", "write 2 ", "1073741824"),
            (CLEAN.replace("1.5", "\u22121.5"), "column r", "minus sign"),
            (with_note("9").replace("note", "t_max (m)"), "t_max (m)", "rename"),
            (with_note("9").replace("note", "ray.tFar"), "ray.tFar", "t_max"),
            (CLEAN.encode("utf-16"), "UTF-8"),
            (with_note("x" * (1 << 20)), "row 2", "limit"),
        ]:
            with self.subTest(words):
                self.write("bad.csv", text)
                self.assert_refused(
                    ["run", "--input", "bad.csv", "--out", "out"], "bad.csv", *words
                )
                self.assertFalse((self.dir / "out").exists())

    def test_a_decimal_comma_far_from_a_grouped_number_is_still_seen(self):
        row = "0;0;0;0;0;1;0;0;{};{}\n".format
        lines = [row("12.000", 1), row(5, "0.5") * 20000, row(5, "0,5")]
        for order in lines, lines[::-1]:
            self.write("far.csv", HEADER.replace(",", ";") + "\n" + "".join(order))
            self.assert_refused(["run", "--input", "far.csv", "--threads", "3"], "'12.000'")

    def test_quoted_cells_survive_the_ends_of_the_read_buffer(self):
        notes = ['"' + 'a""\r\n,' * (i % 7) + '"\u00a0' for i in range(20000)]
        self.write("long.csv", f"{HEADER},note\n" + "".join(f"{FIRST},{n}\n" for n in notes))
        self.assertEqual(len(rows(self.rayulp("solve", "long.csv", "--kernel", "gems"))), 20000)

    def test_an_option_that_contradicts_the_file_is_refused(self):
        self.write("cases.csv", self.rayulp("generate", "--shape", "cylinder", "--rays", "1"))
        self.assert_refused(["solve", "cases.csv", "--shape", "sphere"], "row 2", "cylinder")
        self.assert_refused(["solve", "cases.csv", "--precision", "f64"], "row 2", "f32")

    def test_another_shapes_file_is_refused_with_the_shape_that_fits(self):
        alike = "capsule or --shape capped-cylinder"
        for shape in list(SHAPES)[1:]:
            self.write("other.csv", ",".join(["ox,oy,oz,dx,dy,dz", *SHAPES[shape]]) + "\n")
            named = alike if shape in ["capsule", "capped-cylinder"] else shape
            self.assert_refused(["solve", "other.csv"], f"give --shape {named},")

    def test_a_spheres_file_may_have_columns_named_like_a_bounded_shapes(self):
        ray = "0,0,0,0,0,1,0,0,5,1"
        plain = self.rayulp("solve", self.write("plain.csv", f"{HEADER}\n{ray}\n"))
        for own in ["ax", "ra,ra", "ax,ay,az,bx,by,bz", "lox,loy,loz,hix,hiy,hiz"]:
            self.write("own.csv", f"{HEADER},{own}\n{ray}{',x' * len(own.split(','))}\n")
            self.assertEqual(self.rayulp("solve", "own.csv"), plain)

    def test_rows_keep_their_order_across_shapes_and_threads(self):
        lines = [f"shape,precision,{HEADER},nx,ny,nz,w,t_min"]
        for i in range(3, 10003):
            sphere = f"sphere,f32,0,0,0,0,0,1,0,0,{i + 1},1,,,,,"
            beyond = f"sphere,f64,0,0,0,0,0,1,0,0,{i - 1},1,,,,,{i - 2}"
            lines.append([sphere, beyond, f"plane-eq,f64,0,0,0,0,0,1,,,,,0,0,1,{-i},"][i % 3])
        self.write("mixed.csv", "\n".join(lines))
        solved = rows(self.rayulp("solve", "mixed.csv", "--kernel", "stable", "--threads", "3"))
        found = [(int(row["case"]) + 2, float(row["t_exact"])) for row in solved]
        self.assertEqual(found, [(i, i) for i in range(3, 10003)])
