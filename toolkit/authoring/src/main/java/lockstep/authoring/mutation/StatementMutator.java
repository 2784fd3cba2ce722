package lockstep.authoring.mutation;

import static java.util.stream.Collectors.joining;
import static lockstep.course.SyntaxTree.findNodes;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Drops statements, swaps adjacent calls and removes the clean-up of a {@code try} statement. */
final class StatementMutator {
  private final ParsedSource source;
  private final List<SourceEdit> edits = new ArrayList<>();
  // Dropping one of these equals replacing its condition with false, which is another mutant.
  private final Set<Tree> guardedStatements = new HashSet<>();

  StatementMutator(ParsedSource source) {
    this.source = source;
  }

  List<SourceEdit> findEdits(Tree member) {
    for (StatementTree statement : findNodes(member, StatementTree.class)) {
      switch (statement) {
        case IfTree branch -> {
          if (branch.getElseStatement() == null
              && branch.getThenStatement() instanceof BlockTree block
              && block.getStatements().size() == 1) {
            guardedStatements.addAll(block.getStatements());
          }
        }
        case BlockTree block -> swapStatements(block.getStatements());
        case TryTree tryStatement -> mutateCleanUp(tryStatement);
        default -> dropStatement(statement);
      }
    }
    return edits;
  }

  private void dropStatement(StatementTree statement) {
    boolean droppable =
        switch (statement.getKind()) {
          case EXPRESSION_STATEMENT, THROW, BREAK, CONTINUE -> true;
          case RETURN -> ((ReturnTree) statement).getExpression() == null;
          default -> false;
        };
    if (droppable && !guardedStatements.contains(statement)) {
      // The update of a for loop is a statement without a semicolon.
      String replacement = source.getText(statement).endsWith(";") ? "{}" : "";
      edits.add(source.createEdit(statement, replacement, "drop " + source.quoteCode(statement)));
    }
  }

  private void swapStatements(List<? extends StatementTree> statements) {
    for (int i = 1; i < statements.size(); i++) {
      StatementTree first = statements.get(i - 1);
      StatementTree second = statements.get(i);
      if (isOrderRelevant(first, second)) {
        String swapped =
            second instanceof ReturnTree result
                ? "var mutantResult = %s; %s return mutantResult;"
                    .formatted(source.getText(result.getExpression()), source.getText(first))
                : source.getText(second) + " " + source.getText(first);
        String description = "swap " + source.quoteCode(first) + " and " + source.quoteCode(second);
        edits.add(
            new SourceEdit(source.getStart(first), source.getEnd(second), swapped, description));
      }
    }
  }

  /** Excludes the pairs that are almost always equivalent, such as two setters or two queries. */
  private static boolean isOrderRelevant(StatementTree first, StatementTree second) {
    return (isCall(first) || isCall(second))
        && mayHaveEffect(first)
        && mayHaveEffect(second)
        && !(isSetterCall(first) && isSetterCall(second));
  }

  private static boolean mayHaveEffect(StatementTree statement) {
    if (statement instanceof VariableTree || statement instanceof ReturnTree) {
      // A call without arguments is usually a getter.
      return findNodes(statement, MethodInvocationTree.class).stream()
          .anyMatch(call -> !call.getArguments().isEmpty());
    }
    return statement instanceof ExpressionStatementTree
        || (statement instanceof IfTree && !findNodes(statement, ThrowTree.class).isEmpty());
  }

  private static boolean isCall(StatementTree statement) {
    return statement instanceof ExpressionStatementTree expression
        && expression.getExpression() instanceof MethodInvocationTree;
  }

  private static boolean isSetterCall(StatementTree statement) {
    return statement instanceof ExpressionStatementTree expression
        && expression.getExpression() instanceof MethodInvocationTree call
        && call.getMethodSelect().toString().matches("(?s)(.*\\.)?(set|add|put|clear|remove)\\w*");
  }

  private void mutateCleanUp(TryTree statement) {
    String body = source.getText(statement.getBlock());
    String catches = statement.getCatches().stream().map(source::getText).collect(joining(" "));
    BlockTree finallyBlock = statement.getFinallyBlock();
    List<? extends Tree> resources = statement.getResources();
    if (finallyBlock != null && !finallyBlock.getStatements().isEmpty()) {
      String withoutFinally =
          source.getText(source.getStart(statement), source.getStart(finallyBlock));
      edits.add(
          source.createEdit(
              statement,
              "{ " + withoutFinally + "{} " + source.getText(finallyBlock) + " }",
              "skip "
                  + source.quoteCode(finallyBlock.getStatements().getFirst())
                  + " after an exception"));
    }
    if (!resources.isEmpty() && resources.stream().allMatch(VariableTree.class::isInstance)) {
      String declarations =
          resources.stream().map(resource -> source.getText(resource) + ";").collect(joining());
      edits.add(
          source.createEdit(
              statement,
              "try { %s %s } %s finally %s"
                  .formatted(
                      declarations,
                      body,
                      catches,
                      finallyBlock == null ? "{}" : source.getText(finallyBlock)),
              "do not close " + source.quoteCode(resources.getFirst())));
    }
  }
}
