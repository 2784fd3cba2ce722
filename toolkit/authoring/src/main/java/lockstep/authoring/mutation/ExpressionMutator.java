package lockstep.authoring.mutation;

import static lockstep.authoring.mutation.SourceEdit.describeReplacement;
import static lockstep.course.SyntaxTree.findNodes;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Mutates conditions, operators, literals and the names of related methods and lock modes. */
final class ExpressionMutator {
  private static final Map<Tree.Kind, String> OPERATOR_REPLACEMENTS =
      Map.of(
          Tree.Kind.LESS_THAN, "<=",
          Tree.Kind.LESS_THAN_EQUAL, "<",
          Tree.Kind.GREATER_THAN, ">=",
          Tree.Kind.GREATER_THAN_EQUAL, ">",
          Tree.Kind.EQUAL_TO, "!=",
          Tree.Kind.NOT_EQUAL_TO, "==",
          Tree.Kind.PLUS, "-",
          Tree.Kind.MINUS, "+",
          Tree.Kind.MULTIPLY, "/",
          Tree.Kind.DIVIDE, "*");
  private static final Map<String, String> NAME_REPLACEMENTS =
      Map.of(
          "commit", "rollback",
          "rollback", "commit",
          "EXCLUSIVE", "SHARED",
          "SHARED", "EXCLUSIVE",
          "writeLock", "readLock",
          "putIfAbsent", "put",
          "anyMatch", "allMatch",
          "allMatch", "anyMatch");

  private final ParsedSource source;
  private final List<SourceEdit> edits = new ArrayList<>();
  private final Set<Tree> conditions = new HashSet<>();

  ExpressionMutator(ParsedSource source) {
    this.source = source;
  }

  List<SourceEdit> findEdits(Tree member) {
    for (Tree node : findNodes(member, Tree.class)) {
      switch (node) {
        case IfTree statement -> mutateCondition(statement.getCondition());
        case ConditionalExpressionTree choice -> mutateCondition(choice.getCondition());
        case BinaryTree operation -> mutateOperation(operation);
        case LiteralTree literal -> mutateLiteral(literal);
        case IdentifierTree identifier -> mutateName(node, identifier.getName().toString());
        case MemberSelectTree select -> mutateName(node, select.getIdentifier().toString());
        default -> {}
      }
    }
    return edits;
  }

  private void mutateCondition(ExpressionTree condition) {
    if (condition instanceof ParenthesizedTree parenthesized) {
      mutateCondition(parenthesized.getExpression());
    } else {
      conditions.add(condition);
      addReplacement(condition, "true");
      addReplacement(condition, "false");
    }
  }

  private void mutateOperation(BinaryTree operation) {
    Tree.Kind kind = operation.getKind();
    ExpressionTree left = operation.getLeftOperand();
    ExpressionTree right = operation.getRightOperand();
    if (kind == Tree.Kind.CONDITIONAL_AND || kind == Tree.Kind.CONDITIONAL_OR) {
      for (ExpressionTree operand : List.of(left, right)) {
        conditions.add(operand);
        if (operand.getKind() != kind) {
          String neutralValue = String.valueOf(kind == Tree.Kind.CONDITIONAL_AND);
          edits.add(
              source.createEdit(
                  operand, neutralValue, "drop the condition " + source.quoteCode(operand)));
        }
      }
      return;
    }
    String operator = OPERATOR_REPLACEMENTS.get(kind);
    // A check that kills the constant replacements of a condition also kills its negation.
    boolean redundant =
        (kind == Tree.Kind.EQUAL_TO || kind == Tree.Kind.NOT_EQUAL_TO)
            && conditions.contains(operation);
    if (operator != null
        && !redundant
        && SqlMutator.findConcatenatedLiterals(operation).findAny().isEmpty()) {
      addReplacement(
          operation, source.getText(left) + " " + operator + " " + source.getText(right));
    }
  }

  private void mutateLiteral(LiteralTree literal) {
    switch (literal.getValue()) {
      case Boolean value -> addReplacement(literal, String.valueOf(!value));
      case Integer value -> addReplacement(literal, String.valueOf(value + 1));
      case Long value -> addReplacement(literal, (value + 1) + "L");
      case null, default -> {}
    }
  }

  private void mutateName(Tree node, String name) {
    String newName = NAME_REPLACEMENTS.get(name);
    if (newName != null) {
      // The new name is not necessarily imported.
      String qualifier =
          node instanceof IdentifierTree
              ? source.findImportedClass(name).map(type -> type + ".").orElse("")
              : "";
      int end = source.getEnd(node);
      edits.add(
          new SourceEdit(
              end - name.length(), end, qualifier + newName, describeReplacement(name, newName)));
    }
  }

  private void addReplacement(Tree node, String replacement) {
    edits.add(
        source.createEdit(
            node, replacement, describeReplacement(source.getText(node), replacement)));
  }
}
