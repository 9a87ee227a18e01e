"""Scripts that a browser evaluates to find what is wrong with a report's layout."""

CLIPPED = """[...document.querySelectorAll("html, .scroller, .picture")].filter((box) =>
    box.scrollWidth > box.clientWidth).length"""
"""How many parts would have to be scrolled sideways, or be cut off on paper."""

BROKEN_WORDS = r"""[...document.querySelectorAll("table")].flatMap((table) => {
    const [texts, range] = [document.createTreeWalker(table, NodeFilter.SHOW_TEXT), new Range()];
    const broken = [];
    while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/[\p{L}\p{N}.]+/gu)) {
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            const lines = new Set([...range.getClientRects()].map(({ top }) => top));
            if (lines.size > 1) broken.push(word[0]);
        }
    }
    return broken;
})"""
"""The words in tables that run over two lines."""
