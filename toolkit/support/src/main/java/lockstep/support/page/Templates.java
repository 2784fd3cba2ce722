package lockstep.support.page;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import gg.jte.resolve.DirectoryCodeResolver;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The jte templates in a module's {@code src/main/jte}. They HTML-escape every value.
 *
 * <p>In addition to its own parameters, a template may declare the strings {@code base} (the
 * context path, which every link starts with) and {@code user}.
 */
public final class Templates {
  static final Templates SHARED = beside(Templates.class);

  private final Class<?> anchor;
  private final Map<String, TemplateEngine> engines = new ConcurrentHashMap<>();

  private Templates(Class<?> anchor) {
    this.anchor = anchor;
  }

  /**
   * Returns the templates that the build generates into the {@code jte} subpackage of the package
   * of {@code anchor}.
   */
  public static Templates beside(Class<?> anchor) {
    return new Templates(anchor);
  }

  /**
   * Returns a fragment that renders a template.
   *
   * @param name the template's file name, such as {@code merge.jte}
   * @param values the template's arguments by parameter name
   */
  public Part part(String name, Map<String, ?> values) {
    return visitor -> renderTemplate(name, values, visitor);
  }

  String renderTemplate(String name, Map<String, ?> values, Visitor visitor) {
    Map<String, Object> parameters =
        new HashMap<>(Map.of("visitor", visitor, "base", visitor.base(), "user", visitor.user()));
    parameters.putAll(values);
    StringOutput html = new StringOutput(1024);
    engines.computeIfAbsent(name, this::createEngine).render(name, parameters, html);
    return html.toString();
  }

  private TemplateEngine createEngine(String name) {
    String jtePackage = anchor.getPackageName() + ".jte";
    ClassLoader loader = anchor.getClassLoader();
    TemplateEngine precompiled = createPrecompiledEngine(loader, jtePackage);
    if (precompiled.hasTemplate(name)) {
      return precompiled;
    }
    // An IDE that compiles without Maven generates no templates, so compile this one now.
    Path moduleDirectory =
        findModuleDirectory(name).orElseThrow(() -> createNotGeneratedException(name, jtePackage));
    return TemplateEngine.create(
        new DirectoryCodeResolver(moduleDirectory.resolve("src/main/jte")),
        moduleDirectory.resolve("target/jte-on-demand"),
        ContentType.Html,
        loader,
        jtePackage);
  }

  // Without a class directory, jte uses the thread's context class loader and ignores the loader
  // argument.
  private static TemplateEngine createPrecompiledEngine(ClassLoader loader, String jtePackage) {
    Thread thread = Thread.currentThread();
    ClassLoader previous = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      return TemplateEngine.createPrecompiled(null, ContentType.Html, loader, jtePackage);
    } finally {
      thread.setContextClassLoader(previous);
    }
  }

  private Optional<Path> findModuleDirectory(String template) {
    URL classFile = anchor.getResource("/" + anchor.getName().replace('.', '/') + ".class");
    if (classFile == null || !classFile.getProtocol().equals("file")) {
      return Optional.empty();
    }
    Path directory = Path.of(URI.create(classFile.toString())).getParent();
    while (directory != null
        && !Files.exists(directory.resolve("src/main/jte").resolve(template))) {
      directory = directory.getParent();
    }
    return Optional.ofNullable(directory);
  }

  private static IllegalStateException createNotGeneratedException(String name, String jtePackage) {
    return new IllegalStateException(
        "The template %s has not been generated into the package %s. Check that it is in src/main/jte, then run \"mvn compile\" in the course directory."
            .formatted(name, jtePackage));
  }
}
