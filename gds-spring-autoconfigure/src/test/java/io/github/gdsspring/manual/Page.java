package io.github.gdsspring.manual;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/** The code blocks, link targets and anchors of a Markdown file. */
final class Page extends AbstractVisitor {

    /** The comment is the one just before the block, or empty. */
    record Block(String language, String comment, String code) {}

    final List<Block> blocks = new ArrayList<>();
    final List<String> links = new ArrayList<>();
    final List<String> anchors = new ArrayList<>();

    static Page read(Path file) throws IOException {
        Page page = new Page();
        Parser.builder().build().parse(Files.readString(file)).accept(page);
        return page;
    }

    @Override
    public void visit(FencedCodeBlock block) {
        String comment = block.getPrevious() instanceof HtmlBlock html ? html.getLiteral() : "";
        blocks.add(new Block(block.getInfo(), comment.strip(), block.getLiteral()));
    }

    @Override
    public void visit(Link link) {
        links.add(link.getDestination());
        visitChildren(link);
    }

    @Override
    public void visit(Image image) {
        links.add(image.getDestination());
    }

    @Override
    public void visit(Heading heading) {
        String title = TextContentRenderer.builder().build().render(heading).strip();
        anchors.add(title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'));
        visitChildren(heading);
    }
}
