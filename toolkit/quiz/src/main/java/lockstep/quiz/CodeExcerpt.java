package lockstep.quiz;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lockstep.quiz.ContentBlock.Listing;
import lockstep.quiz.ContentBlock.Paragraph;

/**
 * The members that a question shows. Its lines are numbered from 1.
 *
 * @param complete whether it has every method of the exercise that its members call
 */
record CodeExcerpt(List<SourceMember> members, boolean complete) {
  static final int MAX_LINES = 25;
  static final CodeExcerpt EMPTY = new CodeExcerpt(List.of(), false);

  /**
   * Returns {@code required} and, as far as they fit, the members that they use and their callers.
   * The result is {@link #EMPTY} if {@code required} does not fit.
   */
  static CodeExcerpt select(List<SourceMember> all, List<SourceMember> required, int maxLines) {
    if (required.isEmpty() || countLines(required) > maxLines) {
      return EMPTY;
    }
    List<SourceMember> selected = new ArrayList<>(required);
    boolean complete = addUsedMembers(all, selected, maxLines);
    for (SourceMember member : required) {
      List<SourceMember> callers = all.stream().filter(other -> other.refersTo(member)).toList();
      // With several callers, it is unknown which one the race uses.
      if (member.lines().getFirst().contains("private ")
          && member.isMethod()
          && callers.stream().noneMatch(selected::contains)) {
        boolean fits =
            callers.size() == 1 && countLines(selected) + countLines(callers) <= maxLines;
        complete &= fits && selected.addAll(callers) && addUsedMembers(all, selected, maxLines);
      }
    }
    return new CodeExcerpt(all.stream().filter(selected::contains).toList(), complete);
  }

  boolean isEmpty() {
    return members.isEmpty();
  }

  /** Returns the excerpt's number for a location such as {@code Shop.java:12}. */
  OptionalInt findLineNumber(String location) {
    int lineNumber = 1;
    for (SourceMember member : members) {
      OptionalInt index = member.findLineIndex(location);
      if (index.isPresent()) {
        return OptionalInt.of(lineNumber + index.getAsInt());
      }
      lineNumber += member.lines().size();
    }
    return OptionalInt.empty();
  }

  String getText() {
    return members.stream()
        .flatMap(member -> member.lines().stream())
        .collect(Collectors.joining("\n"));
  }

  List<ContentBlock> toBlocks() {
    if (isEmpty()) {
      return List.of();
    }
    List<String> lines = getText().stripIndent().lines().toList();
    String fileNames =
        members.stream()
            .map(SourceMember::getFileName)
            .distinct()
            .collect(Collectors.joining(" and "));
    return List.of(
        new Paragraph("This code is part of " + fileNames + "."),
        new Listing(
            IntStream.range(0, lines.size())
                .mapToObj(index -> (index < 9 ? " " : "") + (index + 1) + "  " + lines.get(index))
                .toList()));
  }

  /** Returns whether all used methods fit. */
  private static boolean addUsedMembers(
      List<SourceMember> all, List<SourceMember> selected, int maxLines) {
    boolean complete = true;
    for (int index = 0; index < selected.size(); index++) {
      for (SourceMember other : all) {
        if (!selected.contains(other) && selected.get(index).refersTo(other)) {
          if (countLines(selected) + other.lines().size() <= maxLines) {
            selected.add(other);
          } else {
            complete &= !other.isMethod();
          }
        }
      }
    }
    return complete;
  }

  private static int countLines(List<SourceMember> members) {
    return members.stream().mapToInt(member -> member.lines().size()).sum();
  }
}
