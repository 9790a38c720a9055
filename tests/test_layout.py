"""What import-linter's contracts cannot say."""

from graphlib import TopologicalSorter

import grimp


def test_no_files_import_each_other():
    """Type-only and late imports count too."""
    graph = grimp.build_graph("yuanzhuo", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len([*TopologicalSorter(imports).static_order()]) == len(graph.modules) > 100
