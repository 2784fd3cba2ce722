package lockstep.grader.submission;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Parses names such as {@code Homework 1_aokafor_attempt_2026-03-02-23-52-07_Stack.java}. The word
 * "attempt" may be translated, and both the title and the user name may contain underscores.
 */
final class BlackboardNameParser {
  private static final Pattern ENTRY_NAME =
      Pattern.compile("(?s)(.+?_.+?)_([^_\\d]+)_(\\d{4}(?:-\\d\\d){5})(\\.txt|_.+)");
  private static final Pattern RECEIPT_LINE =
      Pattern.compile("[^:：]*[:：]\\h*(.*?)\\h*\\(([^()]+)\\)\\h*");
  private static final int RECEIPT_PREFIX_BYTES = 1024;

  /** An entry whose {@code prefix} is the assignment's title, an underscore and the user name. */
  private record AttemptFile(FileNode node, String prefix, String timestamp) {}

  /** The first line of the text file that Blackboard adds to each attempt. */
  private record AttemptReceipt(String name, String userName) {}

  private BlackboardNameParser() {}

  /** Returns the entries that have a Blackboard name. */
  static List<ParsedEntry> parseEntries(List<FileNode> entries, KnownStudents students)
      throws IOException {
    List<AttemptFile> files = new ArrayList<>();
    Map<String, AttemptReceipt> receiptsByPrefix = new HashMap<>();
    boolean hasAttemptKeyword = false;
    for (FileNode entry : entries) {
      Matcher name = ENTRY_NAME.matcher(entry.getName());
      if (name.matches()) {
        files.add(new AttemptFile(entry, name.group(1), name.group(3)));
        hasAttemptKeyword |= name.group(2).equals("attempt");
        if (name.group(4).equals(".txt") && entry.getKind() == FileNode.NodeKind.FILE) {
          readReceipt(entry).ifPresent(receipt -> receiptsByPrefix.put(name.group(1), receipt));
        }
      }
    }
    if (!hasAttemptKeyword && receiptsByPrefix.isEmpty()) {
      return List.of();
    }
    Optional<String> title =
        findTitle(
            files.stream().map(AttemptFile::prefix).distinct().toList(),
            receiptsByPrefix,
            students);
    return files.stream()
        .map(
            file ->
                ParsedEntry.ofAttempt(
                    file.node(),
                    createIdentity(file.prefix(), title, receiptsByPrefix.get(file.prefix())),
                    file.timestamp()))
        .toList();
  }

  /** Returns the title and its underscore, decided once for the download. */
  private static Optional<String> findTitle(
      List<String> prefixes, Map<String, AttemptReceipt> receiptsByPrefix, KnownStudents students) {
    String firstPrefix = prefixes.getFirst();
    List<String> titles =
        IntStream.range(1, firstPrefix.length() - 1)
            .filter(index -> firstPrefix.charAt(index) == '_')
            .mapToObj(index -> firstPrefix.substring(0, index + 1))
            .filter(title -> prefixes.stream().allMatch(prefix -> prefix.startsWith(title)))
            .toList();
    List<BiPredicate<String, String>> criteria =
        List.of(
            (prefix, userName) ->
                receiptsByPrefix.containsKey(prefix)
                    && receiptsByPrefix.get(prefix).userName().equals(userName),
            (prefix, userName) -> students.hasStudent(userName, null));
    for (BiPredicate<String, String> criterion : criteria) {
      List<String> remaining =
          titles.stream()
              .filter(
                  title ->
                      prefixes.stream()
                          .anyMatch(
                              prefix -> criterion.test(prefix, prefix.substring(title.length()))))
              .toList();
      titles = remaining.isEmpty() ? titles : remaining;
    }
    return titles.size() == 1 ? Optional.of(titles.getFirst()) : Optional.empty();
  }

  private static StudentIdentity createIdentity(
      String prefix, Optional<String> title, @Nullable AttemptReceipt receipt) {
    if (title.isEmpty()) {
      return StudentIdentity.ofUnidentifiedFile(
          prefix,
          "The user name cannot be separated from the assignment's title. The download must"
              + " contain one assignment, with its receipts.");
    }
    String userName = prefix.substring(title.get().length());
    if (receipt != null && !receipt.userName().equalsIgnoreCase(userName)) {
      return StudentIdentity.ofUnidentifiedFile(
          prefix,
          "The user name is '%s' in the file name, but '%s' in the receipt."
              .formatted(userName, receipt.userName()));
    }
    return new StudentIdentity(
        userName, receipt == null ? null : receipt.name(), userName + ".html", null);
  }

  private static Optional<AttemptReceipt> readReceipt(FileNode entry) throws IOException {
    try (InputStream in = entry.openStream()) {
      return new String(in.readNBytes(RECEIPT_PREFIX_BYTES), UTF_8)
          .lines()
          .findFirst()
          .map(RECEIPT_LINE::matcher)
          .filter(Matcher::matches)
          .map(line -> new AttemptReceipt(line.group(1), line.group(2)));
    }
  }
}
