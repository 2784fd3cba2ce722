package lockstep.authoring.mutation;

import static java.util.stream.Collectors.joining;
import static lockstep.course.SyntaxTree.findNodes;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.lang.model.element.Modifier;
import lockstep.course.SyntaxTree.Member;

/** Drops and narrows critical sections: synchronized methods and blocks, and explicit locks. */
final class LockMutator {
  private final ParsedSource source;
  private final List<SourceEdit> edits = new ArrayList<>();

  LockMutator(ParsedSource source) {
    this.source = source;
  }

  List<SourceEdit> findEdits(Member member) {
    if (member.tree() instanceof MethodTree method && method.getBody() != null) {
      mutateSynchronizedMethod(member.className(), method);
    }
    for (SynchronizedTree section : findNodes(member.tree(), SynchronizedTree.class)) {
      String header = "synchronized " + source.getText(section.getExpression());
      mutateSection(
          source.getStart(section),
          source.getEnd(section),
          "",
          section.getBlock(),
          body -> header + body);
    }
    for (BlockTree block : findNodes(member.tree(), BlockTree.class)) {
      List<? extends StatementTree> statements = block.getStatements();
      for (int i = 1; i < statements.size(); i++) {
        if (statements.get(i) instanceof TryTree section) {
          mutateExplicitLock(statements.get(i - 1), section);
        }
      }
    }
    return edits;
  }

  private void mutateSynchronizedMethod(String className, MethodTree method) {
    Set<Modifier> modifiers = method.getModifiers().getFlags();
    if (modifiers.contains(Modifier.SYNCHRONIZED)) {
      int start = source.getStart(method);
      String signature =
          source
              .getText(start, source.getStart(method.getBody()))
              .replaceFirst("\\bsynchronized\\b", "");
      String monitor = modifiers.contains(Modifier.STATIC) ? className + ".class" : "this";
      mutateSection(
          start,
          source.getEnd(method),
          signature,
          method.getBody(),
          body -> "synchronized (" + monitor + ") " + body);
    }
  }

  private void mutateExplicitLock(StatementTree previous, TryTree section) {
    String acquisition = source.getText(previous);
    if (acquisition.matches("(?s).*\\.lock(Interruptibly)?\\(\\);")
        && section.getFinallyBlock() != null
        && section.getCatches().isEmpty()
        && section.getResources().isEmpty()) {
      String release = source.getText(section.getFinallyBlock());
      mutateSection(
          source.getStart(previous),
          source.getEnd(section),
          "",
          section.getBlock(),
          body -> acquisition + " try " + body + " finally " + release);
    }
  }

  /**
   * Adds edits that replace the text from {@code start} to {@code end} with {@code prefix} and a
   * block in which only some of the statements of {@code section} hold the lock.
   *
   * @param locker encloses a block in the lock
   */
  private void mutateSection(
      int start, int end, String prefix, BlockTree section, UnaryOperator<String> locker) {
    edits.add(new SourceEdit(start, end, prefix + source.getText(section), "drop the lock"));
    List<? extends StatementTree> statements = section.getStatements();
    for (int i = 1; i < statements.size(); i++) {
      String head = joinStatements(statements.subList(0, i));
      String tail = joinStatements(statements.subList(i, statements.size()));
      String boundary = source.quoteCode(statements.get(i));
      edits.add(
          new SourceEdit(
              start,
              end,
              prefix + "{" + head + locker.apply("{" + tail + "}") + "}",
              "acquire the lock only at " + boundary));
      edits.add(
          new SourceEdit(
              start,
              end,
              prefix + "{" + lockStatements(statements.subList(0, i), locker) + tail + "}",
              "release the lock before " + boundary));
    }
  }

  /** Declares local variables before the lock, so that the statements after it can use them. */
  private String lockStatements(
      List<? extends StatementTree> statements, UnaryOperator<String> locker) {
    StringBuilder declarations = new StringBuilder();
    StringBuilder body = new StringBuilder();
    for (StatementTree statement : statements) {
      // The type is null for a variable that is declared with var.
      if (statement instanceof VariableTree variable && variable.getType() != null) {
        declarations.append(variable.getType() + " " + variable.getName() + ";");
        if (variable.getInitializer() != null) {
          body.append(variable.getName() + " = " + source.getText(variable.getInitializer()) + ";");
        }
      } else {
        body.append(source.getText(statement));
      }
    }
    return declarations + locker.apply("{" + body + "}");
  }

  private String joinStatements(List<? extends StatementTree> statements) {
    return statements.stream().map(source::getText).collect(joining(" "));
  }
}
