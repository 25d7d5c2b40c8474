"""Prints rayulp.h or rayulp.glsl.

Usage: assemble.py OUTLINE PART...

In the outline, @PARTS@ stands for the parts in order, and @ROUTINES FOLDER@ for a list of the
`///` lines of that folder's parts.

A part named *_tmpl.h is C, C++ and GLSL at once, written with the words of the tables below, and
with RAYULP_REAL(n) for a whole number. In rayulp.h it appears once for each precision, and every
name that a template defines ends in _f32 or _f64. `#ifdef RAYULP_GLSL` and `#ifndef RAYULP_GLSL`
are decided here, and may hold no other #if. Any other part is C and C++, and goes into rayulp.h as
it is.
"""

import re
import sys
from pathlib import Path

LANGUAGES = ["f32", "f64", "glsl"]
WORDS = {
    "rayulp_real": ["float", "double", "float"],
    "rayulp_word": ["uint32_t", "uint64_t", "uint"],
    "rayulp_bool": ["int", "int", "bool"],
    "rayulp_abs": ["fabsf", "fabs", "abs"],
    "rayulp_fma": ["fmaf", "fma", "fma"],
    "rayulp_sqrt": ["sqrtf", "sqrt", "sqrt"],
    "RAYULP_WORD": ["UINT32_C", "UINT64_C", "uint"],
    "RAYULP_DIGITS": ["FLT_MANT_DIG", "DBL_MANT_DIG", "24"],
    "RAYULP_LEAST": ["FLT_MIN", "DBL_MIN", "1.17549435e-38"],
    "RAYULP_MOST": ["FLT_MAX", "DBL_MAX", "3.40282346e38"],
    "RAYULP_PRECISE": ["", "", "precise"],
}
GLSL_WORDS = {
    "RAYULP_INLINE": "",
    "rayulp_vec": "vec3",
    "rayulp_to_word": "floatBitsToUint",
    "rayulp_from_word": "uintBitsToFloat",
}
DEFINITION = re.compile(r"^(?:struct|RAYULP_INLINE\s+\w+)\s+(rayulp_\w+)", re.M)
CHOICE = re.compile(r"^#if(n?)def RAYULP_GLSL\n(.*?)(?:^#else\n(.*?))?^#endif\n", re.M | re.S)
CONSTANT = re.compile(r"RAYULP_REAL\((\d+)\)")
STRUCT = re.compile(r"^struct (\w+) \{(.*?)^\};", re.M | re.S)


def is_template(path: Path) -> bool:
    return path.name.endswith("_tmpl.h")


def instantiate(template: str, language: str, defined: list[str]) -> str:
    is_glsl = language == "glsl"
    text = CHOICE.sub(lambda m: m[2] if is_glsl != bool(m[1]) else m[3] or "", template)
    text = CONSTANT.sub(r"\1.0F" if language == "f32" else r"\1.0", text)
    words = {word: row[LANGUAGES.index(language)] for word, row in WORDS.items()}
    if is_glsl:
        words |= GLSL_WORDS
    else:
        words |= {name: f"{name}_{language}" for name in defined}
        text = STRUCT.sub(r"typedef struct {\2} \1;", text)

    def translate(match: re.Match[str]) -> str:
        word = words.get(match[1], match[1])
        return word and word + match[2]

    return re.sub(r"(\w+)( ?)", translate, text)


def assemble(outline: Path, paths: list[Path]) -> str:
    is_glsl = ".glsl" in outline.suffixes
    sources = {path: path.read_text(encoding="utf-8") for path in paths}
    templates = [text for path, text in sources.items() if is_template(path)]
    defined = DEFINITION.findall("".join(templates))
    parts: list[tuple[Path, str]] = []
    for path, text in sources.items():
        if is_template(path):
            languages = ["glsl"] if is_glsl else ["f32", "f64"]
            parts += [(path, instantiate(text, language, defined)) for language in languages]
        elif not is_glsl:
            parts.append((path, text))

    def routines(match: re.Match[str]) -> str:
        code = "".join(text for path, text in parts if path.parent.name == match[1])
        return "\n".join("//   " + line for line in re.findall(r"^/// (.*)", code, re.M))

    # A part's first paragraph is its heading. A part with nothing more is for another language.
    body = "\n".join(f"// {'-' * 97}\n{text}" for _, text in parts if "\n\n" in text.strip())
    head = re.sub(r"@ROUTINES (\w+)@", routines, outline.read_text(encoding="utf-8"))
    return head.replace("@PARTS@", body)


if __name__ == "__main__":
    sys.stdout.write(assemble(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]]))
