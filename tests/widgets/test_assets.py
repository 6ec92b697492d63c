import re

from turnred_widget.widgets.assets import STATIC, script


def test_a_module_is_bundled_once_after_what_it_imports(tmp_path):
    (tmp_path / "a.js").write_text("export const a = 1;\n")
    (tmp_path / "b.js").write_text('import { a } from "./a.js";\nexport const b = a;\n')
    entry = tmp_path / "main.js"
    entry.write_text('import { a } from "./a.js";\nimport { b } from "./b.js";\nexport default b;')
    assert script(entry) == "const a = 1;\n\nconst b = a;\n\nexport default b;"


def test_no_two_modules_share_a_top_level_name():
    declaration = r"^(?:const|let|class|function) (\w+)"
    names = re.findall(declaration, script(STATIC / "widget.js"), re.MULTILINE)
    assert "mountGame" in names
    assert sorted(names) == sorted(set(names))
