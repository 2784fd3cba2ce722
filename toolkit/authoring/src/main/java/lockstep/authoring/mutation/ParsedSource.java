package lockstep.authoring.mutation;

import com.sun.source.tree.Tree;
import lockstep.course.SyntaxTree;

/** A syntax tree from whose nodes the mutators create edits. */
final class ParsedSource extends SyntaxTree {
  ParsedSource(String text) {
    super(text);
  }

  /** Returns the beginning of the text of {@code tree}, for the description of an edit. */
  String quoteCode(Tree tree) {
    return SourceEdit.quoteCode(getText(tree));
  }

  SourceEdit createEdit(Tree tree, String replacement, String description) {
    return new SourceEdit(getStart(tree), getEnd(tree), replacement, description);
  }
}
