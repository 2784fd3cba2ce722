package lockstep.quiz;

import com.sun.source.tree.MethodTree;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import lockstep.course.SyntaxTree;

/**
 * A method or a field of an exercise file.
 *
 * @param firstLine the 1-based number of the first of {@code lines} in the file
 */
record SourceMember(String path, String name, int firstLine, List<String> lines) {
  static List<SourceMember> parseAll(String path, String text) {
    SyntaxTree tree = new SyntaxTree(text);
    List<String> fileLines = text.lines().toList();
    List<SourceMember> members = new ArrayList<>();
    for (SyntaxTree.Member member : tree.getMembers()) {
      int firstLine = tree.getLine(tree.getStart(member.tree()));
      int lastLine = tree.getLine(tree.getEnd(member.tree()) - 1);
      if (fileLines.get(firstLine - 1).strip().equals("@Override")) {
        firstLine++;
      }
      boolean isAbstract = member.tree() instanceof MethodTree method && method.getBody() == null;
      if (!isAbstract && (members.isEmpty() || members.getLast().getLastLine() < firstLine)) {
        members.add(
            new SourceMember(
                path, member.name(), firstLine, fileLines.subList(firstLine - 1, lastLine)));
      }
    }
    return members;
  }

  int getLastLine() {
    return firstLine + lines.size() - 1;
  }

  String getFileName() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** Returns the line's index in {@link #lines}, for a location such as {@code Shop.java:12}. */
  OptionalInt findLineIndex(String location) {
    return IntStream.range(0, lines.size())
        .filter(index -> location.equals(getFileName() + ":" + (firstLine + index)))
        .findFirst();
  }

  /** Returns whether this member names {@code other}, judged by its tokens. */
  boolean refersTo(SourceMember other) {
    return !equals(other)
        && path.equals(other.path)
        && Pattern.compile(
                "(?<![\\w.])(this\\.)?" + Pattern.quote(other.name) + other.getUseSuffix())
            .matcher(String.join("\n", lines))
            .find();
  }

  boolean isMethod() {
    return lines.getLast().endsWith("}");
  }

  private String getUseSuffix() {
    return isMethod() ? "\\(" : "\\b";
  }
}
