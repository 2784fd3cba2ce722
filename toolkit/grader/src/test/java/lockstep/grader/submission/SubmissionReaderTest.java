package lockstep.grader.submission;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import lockstep.course.selection.NeedsReviewException;
import lockstep.course.selection.PreparedSubmission;
import lockstep.grader.ShopCourseFixture;
import lockstep.io.AtomicFileWriter;
import lockstep.io.Sha256;
import lockstep.io.ZipWriter;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SubmissionReaderTest {
  private static final String PRICES_PATH = ShopCourseFixture.SOURCE_DIRECTORY + "Prices.java";

  @TempDir private Path tempDirectory;
  private ShopCourseFixture shop;
  private Path submissionDirectory;

  @BeforeEach
  void copyCourse() throws IOException {
    shop = ShopCourseFixture.copyInto(tempDirectory);
    submissionDirectory = tempDirectory.resolve("ada");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "windows-1252", "UTF-16", "x-UTF-16LE-BOM"})
  void decodesNonAsciiCharactersInEveryEncoding(String charset) throws Exception {
    for (String text :
        List.of(
            shop.readSolution("Label"),
            shop.readSolution("Label").replace("€", "é"),
            shop.readSolution("Label") + "// “José”\n")) {
      AtomicFileWriter.write(
          submissionDirectory.resolve("Label.java"), text.replace("\n", "\r\n").getBytes(charset));

      assertThat(readSubmission("1").sources().getFirst().text()).isEqualTo(text);
    }
  }

  @Test
  void selectsOnlyExerciseFilesAndReferencedHelperClasses() throws Exception {
    writeSubmittedFile(
        "anything.java", shop.readSolution("Prices") + "// uses Helper, Item and PricesTest");
    writeSubmittedFile("a/Helper.java", "package course.shop; class Helper { Deeper deeper; }");
    writeSubmittedFile("b/Deeper.java", "package course.shop; class Deeper {}");
    writeSubmittedFile("Scratch.java", "package course.shop; class Scratch { oops }");
    writeSubmittedFile("Item.java", "package course.shop; public record Item() {}");
    writeSubmittedFile("PricesTest.java", "package course.shop; class PricesTest {}");

    PreparedSubmission submission = readSubmission("1.1");

    assertThat(submission.sources())
        .extracting(PreparedSubmission.SubmittedSource::origin)
        .containsExactly("ada/b/Deeper.java", "ada/a/Helper.java", "ada/anything.java");
    assertThat(submission.repairs())
        .contains(
            "ada/anything.java was used as course/shop/Prices.java.",
            "ada/Item.java differs from the course's Item, which was used instead.");
  }

  @Test
  void fixesWrongPackageUnlessModuleIsAmbiguous() throws Exception {
    writeSubmittedFile("Label.java", shop.readSolution("Label").replace("course.shop", "homework"));

    assertThat(readSubmission("1").sources().getFirst().text())
        .isEqualTo(shop.readSolution("Label"));
    assertThatThrownBy(() -> readSubmission("1,2")).hasMessageContaining("could belong to");
  }

  @Test
  void updatesImportsOfRenamedPackage() throws Exception {
    writeSubmittedFile(
        "Prices.java", "package hw; import hw.util.Sums; class Prices { hw.Item item; }");
    writeSubmittedFile("Item.java", "package hw; public record Item(int price, int count) {}");
    writeSubmittedFile(
        "util/Sums.java", "package hw.util; import hw.*; import hw.Prices; class Sums {}");

    PreparedSubmission submission = readSubmission("1.1");

    assertThat(submission.sources())
        .extracting(PreparedSubmission.SubmittedSource::text)
        .map(String::strip)
        .containsExactly(
            "package course.shop; import hw.util.Sums; class Prices { course.shop.Item item; }",
            "package hw.util; import course.shop.*; import course.shop.Prices; class Sums {}");
    assertThat(submission.editedGivenFiles()).isEmpty();
  }

  @Test
  void reformattedStarterConflictsWithSolutionInOtherPackage() throws IOException {
    writeSubmittedFile(
        PRICES_PATH, "// Ada Okafor\n" + shop.readStarter("Prices").replace("  ", "\t"));
    writeSubmittedFile(
        "mine/Prices.java", shop.readSolution("Prices").replace("course.shop", "mine"));

    assertThatThrownBy(() -> readSubmission("1.1")).hasMessageContaining("two different copies");
  }

  @Test
  void ignoresSameNamedClassOfOtherModule() throws Exception {
    writeSubmittedFile("Prices.java", shop.readSolution("Prices"));
    writeSubmittedFile(
        "Label.java", shop.readSolution("Label").replace("course.shop", "course.sign"));

    assertThat(readSubmission("1").sources())
        .extracting(PreparedSubmission.SubmittedSource::origin)
        .containsExactly("ada/Prices.java");
  }

  @Test
  void classThatShadowsJavaLangTypeNeedsReview() throws IOException {
    writeSubmittedFile("Prices.java", shop.readSolution("Prices") + "class Integer {}");

    assertThatThrownBy(() -> readSubmission("1")).hasMessageContaining("declares Integer");
  }

  @Test
  void readsTarGzArchive() throws Exception {
    byte[] source = shop.readSolution("Prices").getBytes(UTF_8);
    AtomicFileWriter.write(
        submissionDirectory.resolve("hw-1.tar.gz"), createTarGz("./" + PRICES_PATH, source));

    assertThat(readSubmission("1.1").sources().getFirst().sha256()).isEqualTo(Sha256.hash(source));
  }

  @Test
  void rejectsOversizedOrCorruptArchivesWithCause() throws IOException {
    byte[] source = shop.readSolution("Prices").getBytes(UTF_8);
    byte[] nested = ZipWriter.toBytes(Map.of(PRICES_PATH, source));
    byte[] damaged = nested.clone();
    damaged[30 + PRICES_PATH.length() + 40] ^= 1;
    for (int i = 0; i < 4; i++) {
      nested = ZipWriter.toBytes(Map.of("inner.zip", nested));
    }
    Map<String, byte[]> archivesByExpectedMessage =
        Map.of(
            "nested more than 4 levels deep", nested,
            "cannot be read", damaged,
            "larger than 1 MB", ZipWriter.toBytes(Map.of(PRICES_PATH, new byte[2 << 20])),
            "outside the submission directory",
                ZipWriter.toBytes(Map.of("a/../../" + PRICES_PATH, source)),
            "A path points outside", ZipWriter.toBytes(Map.of("C:\\" + PRICES_PATH, source)),
            "more than 60 levels deep",
                ZipWriter.toBytes(Map.of("a/".repeat(70) + PRICES_PATH, source)),
            "It contains ada/work.zip/Prices.class",
                ZipWriter.toBytes(Map.of("Prices.class", source)));
    for (Map.Entry<String, byte[]> zip : archivesByExpectedMessage.entrySet()) {
      AtomicFileWriter.write(submissionDirectory.resolve("work.zip"), zip.getValue());

      assertThatThrownBy(() -> readSubmission("1"))
          .isInstanceOf(NeedsReviewException.class)
          .hasMessageContaining(zip.getKey());
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void doesNotFollowSymbolicLinkToSolutions() throws IOException {
    Files.createSymbolicLink(
        Files.createDirectories(submissionDirectory).resolve("Prices.java"),
        shop.root().resolve("solutions/" + PRICES_PATH));

    assertThatThrownBy(() -> readSubmission("1")).hasMessageContaining("is a link");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"homework", "homework.pdf", "homework.tar", "homework.zip", "Prices.java"})
  void recognizesArchivesByContent(String fileName) throws Exception {
    byte[] source = shop.readSolution("Prices").getBytes(UTF_8);
    byte[] padding = new byte[2 << 20];
    new Random(1).nextBytes(padding);
    byte[] largeZip = ZipWriter.toBytes(Map.of(PRICES_PATH, source, "diagram.png", padding));
    for (byte[] archive : List.of(largeZip, createTarGz("inner.zip", largeZip))) {
      AtomicFileWriter.write(submissionDirectory.resolve(fileName), archive);

      assertThat(readSubmission("1.1").sources().getFirst().sha256())
          .isEqualTo(Sha256.hash(source));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Label.java      | ''                    | contains no code
          Label.java      | // to do              | contains no code
          HW_u1_attempt_2026-03-02-23-52-07_Label.java | '' | contains no code
          1-7 - Ada - Mar 2, 2026 917 AM - Label.java | '' | contains no code
          Label.docx      | binary                | may be the student's Label.java
          Label.java.pdf  | binary                | may be the student's Label.java
          Label.class     | binary                | may be the student's Label.java
          third part.txt  | public class Label {} | may be the student's Label.java
          """)
  void emptyOrMisnamedExerciseFileNeedsReview(String fileName, String text, String expectedMessage)
      throws IOException {
    writeSubmittedFile("Prices.java", shop.readSolution("Prices"));
    writeSubmittedFile(fileName, text);

    assertThatThrownBy(() -> readSubmission("1")).hasMessageContaining(expectedMessage);
  }

  @Test
  void ignoresUntouchedHandoutBesideOwnFiles() throws Exception {
    for (String className : List.of("Prices", "Label", "Item")) {
      writeSubmittedFile(
          "handout/" + ShopCourseFixture.SOURCE_DIRECTORY + className + ".java",
          shop.readStarter(className));
    }
    writeSubmittedFile("handout/Label.md", "public class Label {}");
    assertThat(readSubmission("1").sources()).hasSize(2);

    writeSubmittedFile("Prices.java", shop.readSolution("Prices"));
    assertThat(readSubmission("1").sources())
        .extracting(PreparedSubmission.SubmittedSource::origin)
        .containsExactly("ada/Prices.java");

    writeSubmittedFile(
        "handout/" + ShopCourseFixture.SOURCE_DIRECTORY + "Label.java", shop.readSolution("Label"));
    assertThatThrownBy(() -> readSubmission("1")).hasMessageContaining("two different copies");
  }

  private static byte[] createTarGz(String path, byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes))) {
      var entry = new TarArchiveEntry(path);
      entry.setSize(content.length);
      tar.putArchiveEntry(entry);
      tar.write(content);
      tar.closeArchiveEntry();
    }
    return bytes.toByteArray();
  }

  private void writeSubmittedFile(String path, String text) throws IOException {
    ShopCourseFixture.writeFile(submissionDirectory.resolve(path), text);
  }

  private PreparedSubmission readSubmission(String selection) throws NeedsReviewException {
    return new SubmissionReader(shop.loadCourse(), shop.loadCourse().selectExercises(selection))
        .readSubmission(RawSubmission.of(submissionDirectory));
  }
}
