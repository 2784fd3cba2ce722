package lockstep.course;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** The syntax tree of a Java file, without type information. */
public class SyntaxTree {
  /**
   * A method, a field or an initializer block.
   *
   * @param className the simple name of the class that declares it
   */
  public record Member(String className, String name, Tree tree) {}

  private final String text;
  private final CompilationUnitTree unit;
  private final SourcePositions positions;

  public SyntaxTree(String text) {
    this.text = text;
    JavaFileObject file =
        new SimpleJavaFileObject(URI.create("memory:/Source.java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
          }
        };
    // Syntax errors are ignored here, because the build reports them.
    JavacTask task =
        (JavacTask)
            ToolProvider.getSystemJavaCompiler()
                .getTask(
                    null,
                    null,
                    diagnostic -> {},
                    List.of("-proc:none", "-XDallowStringFolding=false"),
                    null,
                    List.of(file));
    try {
      unit = task.parse().iterator().next();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    positions = Trees.instance(task).getSourcePositions();
  }

  /** Returns the members of all top-level and member classes in source order. */
  public List<Member> getMembers() {
    List<Member> members = new ArrayList<>();
    for (Tree declaration : unit.getTypeDecls()) {
      if (declaration instanceof ClassTree type) {
        addMembers(type, members);
      }
    }
    return members;
  }

  /** Returns the simple name of the first top-level class. */
  public String getClassName() {
    return findNodes(unit, ClassTree.class).getFirst().getSimpleName().toString();
  }

  /** Returns the class from which {@code name} is imported by a static import. */
  public Optional<String> findImportedClass(String name) {
    return unit.getImports().stream()
        .filter(ImportTree::isStatic)
        .map(declaration -> declaration.getQualifiedIdentifier().toString())
        .filter(qualifiedName -> qualifiedName.endsWith("." + name))
        .map(qualifiedName -> qualifiedName.substring(0, qualifiedName.lastIndexOf('.')))
        .findFirst();
  }

  public int getStart(Tree tree) {
    return (int) positions.getStartPosition(unit, tree);
  }

  public int getEnd(Tree tree) {
    return (int) positions.getEndPosition(unit, tree);
  }

  public int getLine(int position) {
    return (int) unit.getLineMap().getLineNumber(position);
  }

  public String getText(Tree tree) {
    return getText(getStart(tree), getEnd(tree));
  }

  public String getText(int start, int end) {
    return text.substring(start, end);
  }

  /** Returns the nodes of {@code type} in {@code root}, including itself, in preorder. */
  public static <T extends Tree> List<T> findNodes(Tree root, Class<T> type) {
    List<T> nodes = new ArrayList<>();
    new TreeScanner<@Nullable Void, @Nullable Void>() {
      @Override
      public @Nullable Void scan(@Nullable Tree node, @Nullable Void unused) {
        if (type.isInstance(node)) {
          nodes.add(type.cast(node));
        }
        return super.scan(node, null);
      }
    }.scan(root, null);
    return nodes;
  }

  private void addMembers(ClassTree type, List<Member> members) {
    String className = type.getSimpleName().toString();
    for (Tree member : type.getMembers()) {
      if (member instanceof ClassTree nested) {
        addMembers(nested, members);
      } else if (getEnd(member) >= 0) {
        // The fields that javac generates for a record have no end position.
        members.add(new Member(className, getName(member), member));
      }
    }
  }

  private static String getName(Tree member) {
    return switch (member) {
      case MethodTree method -> method.getName().toString();
      case VariableTree field -> field.getName().toString();
      default -> "<initializer>";
    };
  }
}
