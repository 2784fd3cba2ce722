package lockstep.runner.compile;

import gg.jte.CodeResolver;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.TemplateException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import lockstep.course.CourseLayout;
import lockstep.io.FileTrees;
import lockstep.io.TextFiles;
import org.jspecify.annotations.Nullable;

/** Generates Java sources from a module's templates, as jte's Maven plugin does. */
record TemplateSourceGenerator(Map<String, String> templates) implements CodeResolver {

  /** Returns the generated sources by path, relative to the source root. */
  Map<String, byte[]> generateSources(String packageName) throws IOException, CompilationException {
    Path outputDirectory = Files.createTempDirectory("lockstep-jte");
    try {
      TemplateEngine.create(this, outputDirectory, ContentType.Html, null, packageName)
          .generateAll();
      return TextFiles.readTree(outputDirectory, ".java");
    } catch (TemplateException e) {
      throw new CompilationException(
          Map.of(
              CourseLayout.TEMPLATES_DIRECTORY,
              CourseLayout.TEMPLATES_DIRECTORY + ": " + e.getMessage()));
    } finally {
      FileTrees.deleteRecursively(outputDirectory);
    }
  }

  @Override
  public @Nullable String resolve(String name) {
    return templates.get(CourseLayout.TEMPLATES_DIRECTORY + name);
  }

  @Override
  public long getLastModified(String name) {
    return 0;
  }

  @Override
  public List<String> resolveAllTemplateNames() {
    return templates.keySet().stream()
        .map(path -> path.substring(CourseLayout.TEMPLATES_DIRECTORY.length()))
        .toList();
  }
}
