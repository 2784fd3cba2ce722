package lockstep.race.internal.classloading;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The class loaders for the application code of one test class: the classes in its package and
 * below, and any other class that does not come from a jar. Libraries are loaded once and shared.
 */
public final class ClassLoaderPool {
  static final String LOADER_NAME = "race";

  private static final ClassValue<Map<Boolean, ClassLoaderPool>> BY_TEST_CLASS =
      new ClassValue<>() {
        @Override
        protected Map<Boolean, ClassLoaderPool> computeValue(Class<?> testClass) {
          return new ConcurrentHashMap<>();
        }
      };

  /**
   * An instrumented class file.
   *
   * @param methodEnds the last source line of each method, by its name and descriptor
   */
  @SuppressWarnings("ArrayRecordComponent")
  record ClassDefinition(byte[] bytes, boolean hasStaticState, Map<String, String> methodEnds) {}

  private final Class<?> testClass;
  private final ClassLoader libraryLoader;
  private final Map<String, Optional<ClassDefinition>> definitions = new ConcurrentHashMap<>();
  private final Map<String, Optional<ClassNode>> classHeaders = new ConcurrentHashMap<>();
  private final List<IsolatingClassLoader> idleLoaders = new ArrayList<>();
  private int retainerCount;

  private ClassLoaderPool(Class<?> testClass, boolean copiesLibraries) {
    this.testClass = testClass;
    ClassLoader parent = testClass.getClassLoader();
    libraryLoader = copiesLibraries ? LibraryClassLoader.of(parent) : parent;
  }

  /** {@code copiesLibraries} is false if each library is known to use the context class loader. */
  public static ClassLoaderPool of(Class<?> testClass, boolean copiesLibraries) {
    return BY_TEST_CLASS
        .get(testClass)
        .computeIfAbsent(copiesLibraries, copies -> new ClassLoaderPool(testClass, copies));
  }

  /** Returns whether the class was loaded for a race. */
  public static boolean isApplicationCode(Class<?> type) {
    return type.getClassLoader() instanceof IsolatingClassLoader;
  }

  /** Returns whether the frame is in a class that was loaded for a race. */
  public static boolean isApplicationCode(StackTraceElement frame) {
    return LOADER_NAME.equals(frame.getClassLoaderName());
  }

  /** Returns a loader that is not in use and that has no state from an earlier schedule. */
  public synchronized ClassLoader acquire() {
    return idleLoaders.isEmpty()
        ? new IsolatingClassLoader(this, libraryLoader)
        : idleLoaders.removeLast();
  }

  /** Returns a loader to the pool. It is reused only if it keeps no state from its schedule. */
  public synchronized void release(ClassLoader loader) {
    if (loader instanceof IsolatingClassLoader isolating && isolating.prepareForReuse()) {
      idleLoaders.add(isolating);
    }
  }

  /** Keeps the applications of idle loaders running until the result has been run once. */
  public synchronized Runnable retainApplications() {
    retainerCount++;
    AtomicBoolean isReleased = new AtomicBoolean();
    return () -> {
      if (!isReleased.getAndSet(true)) {
        stopApplicationsIfUnused();
      }
    };
  }

  private synchronized void stopApplicationsIfUnused() {
    if (--retainerCount == 0) {
      for (IsolatingClassLoader loader : List.copyOf(idleLoaders)) {
        if (loader.getRetainedState() != null) {
          idleLoaders.remove(loader);
          loader.setRetainedState(null);
        }
      }
    }
  }

  Optional<ClassDefinition> findDefinition(String className) {
    return definitions.computeIfAbsent(
        className,
        name ->
            readClass(name.replace('.', '/'), ClassReader.EXPAND_FRAMES)
                .map(this::createDefinition));
  }

  private ClassDefinition createDefinition(ClassNode type) {
    boolean hasStaticState = StaticStateAnalyzer.hasStaticState(type, this::findClassHeader);
    Map<String, String> methodEnds = findMethodEnds(type);
    return new ClassDefinition(
        ClassInstrumenter.instrument(
            type, new MemberResolver(this::findClassHeader), hasStaticState),
        hasStaticState,
        methodEnds);
  }

  private static Map<String, String> findMethodEnds(ClassNode type) {
    Map<String, String> ends = new HashMap<>();
    for (MethodNode method : type.methods) {
      int lastLine = 0;
      for (AbstractInsnNode instruction : method.instructions) {
        lastLine =
            instruction instanceof LineNumberNode node ? Math.max(lastLine, node.line) : lastLine;
      }
      if (lastLine > 0) {
        ends.put(method.name + method.desc, type.sourceFile + ":" + lastLine);
      }
    }
    return ends;
  }

  private Optional<ClassNode> findClassHeader(String internalName) {
    return classHeaders.computeIfAbsent(
        internalName, name -> readClass(name, ClassReader.SKIP_CODE));
  }

  private Optional<ClassNode> readClass(String internalName, int readerOptions) {
    String path = internalName + ".class";
    if (!isApplicationClass(path)) {
      return Optional.empty();
    }
    try (InputStream in = testClass.getClassLoader().getResourceAsStream(path)) {
      if (in == null) {
        return Optional.empty();
      }
      ClassNode type = new ClassNode();
      new ClassReader(in).accept(type, readerOptions);
      return Optional.of(type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean isApplicationClass(String path) {
    String testClassPath = testClass.getName().replace('.', '/');
    if (path.equals(testClassPath + ".class") || path.startsWith(testClassPath + "$")) {
      return true;
    }
    if (path.startsWith("java/") || path.startsWith("lockstep/")) {
      return false;
    }
    if (path.startsWith(testClass.getPackageName().replace('.', '/') + "/")) {
      return true;
    }
    URL location = testClass.getClassLoader().getResource(path);
    return location == null || !List.of("jar", "jrt").contains(location.getProtocol());
  }
}
