package lockstep.race.internal.classloading;

import static lockstep.race.internal.classloading.HookInstructions.callHook;
import static lockstep.race.internal.classloading.HookInstructions.toList;

import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Adds the calls to {@link InstrumentationHooks}. No edit adds a branch, so frames stay valid. */
final class ClassInstrumenter {
  private ClassInstrumenter() {}

  /** {@code type} must have been read with expanded frames. */
  static byte[] instrument(ClassNode type, MemberResolver resolver, boolean hasStaticState) {
    List.copyOf(type.methods).forEach(new MethodReferenceRewriter(type, resolver)::rewrite);
    for (MethodNode method : List.copyOf(type.methods)) {
      new AccessInstrumenter(type, method, resolver).instrument();
      new LoopInstrumenter(type, method).instrument();
      if (method.name.equals("<clinit>")) {
        instrumentStaticInitializer(method);
      } else if (method.name.equals("<init>")) {
        reportConstruction(method);
      } else if ((method.access & (Opcodes.ACC_SYNCHRONIZED | Opcodes.ACC_NATIVE))
          == Opcodes.ACC_SYNCHRONIZED) {
        type.methods.add(wrapSynchronizedMethod(type, method));
      }
    }
    if (hasStaticState) {
      reportInitialization(type);
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    return writer.toByteArray();
  }

  /** The JVM runs an initializer once and under a lock, so its accesses cannot race. */
  private static void instrumentStaticInitializer(MethodNode method) {
    InsnList code = method.instructions;
    for (AbstractInsnNode instruction : code.toArray()) {
      if (instruction.getOpcode() == Opcodes.RETURN) {
        code.insertBefore(instruction, createInitializerHook(Opcodes.ICONST_0));
      }
    }
    LabelNode start = new LabelNode();
    LabelNode handler = new LabelNode();
    code.insert(start);
    code.insert(createInitializerHook(Opcodes.ICONST_1));
    code.add(
        toList(
            handler,
            new FrameNode(
                Opcodes.F_NEW, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"})));
    code.add(createInitializerHook(Opcodes.ICONST_0));
    code.add(new InsnNode(Opcodes.ATHROW));
    method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
  }

  /** An object that only a library refers to can still keep state from schedule to schedule. */
  private static void reportConstruction(MethodNode constructor) {
    for (AbstractInsnNode instruction : constructor.instructions.toArray()) {
      if (instruction.getOpcode() == Opcodes.RETURN) {
        constructor.instructions.insertBefore(
            instruction,
            toList(
                new VarInsnNode(Opcodes.ALOAD, 0),
                callHook("onConstructed", "(" + HookInstructions.OBJECT + ")V")));
      }
    }
  }

  /** The initial values of static fields must be saved if the class outlives its schedule. */
  private static void reportInitialization(ClassNode type) {
    if (type.methods.stream().noneMatch(method -> method.name.equals("<clinit>"))) {
      MethodNode empty = new MethodNode(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
      empty.visitInsn(Opcodes.RETURN);
      type.methods.add(empty);
    }
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (method.name.equals("<clinit>") && instruction.getOpcode() == Opcodes.RETURN) {
          method.instructions.insertBefore(
              instruction,
              toList(
                  new LdcInsnNode(Type.getObjectType(type.name)),
                  callHook("onStatefulClassInitialized", "(Ljava/lang/Class;)V")));
        }
      }
    }
  }

  private static InsnList createInitializerHook(int isStartOpcode) {
    return toList(new InsnNode(isStartOpcode), callHook("onStaticInitializer", "(Z)V"));
  }

  /** A synchronized method locks before its first instruction, so the hook goes in a wrapper. */
  private static MethodNode wrapSynchronizedMethod(ClassNode type, MethodNode method) {
    boolean isStatic = (method.access & Opcodes.ACC_STATIC) != 0;
    MethodNode wrapper =
        new MethodNode(
            method.access & ~Opcodes.ACC_SYNCHRONIZED,
            method.name,
            method.desc,
            method.signature,
            null);
    wrapper.exceptions = method.exceptions;
    wrapper.visibleAnnotations = method.visibleAnnotations;
    wrapper.visibleParameterAnnotations = method.visibleParameterAnnotations;
    wrapper.visibleTypeAnnotations = method.visibleTypeAnnotations;
    wrapper.parameters = method.parameters;
    method.visibleAnnotations = null;
    method.name += "$synchronized";
    method.access =
        (method.access & Opcodes.ACC_STATIC)
            | Opcodes.ACC_PRIVATE
            | Opcodes.ACC_SYNTHETIC
            | Opcodes.ACC_SYNCHRONIZED;

    int lineNumber = 0;
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LineNumberNode firstLine) {
        lineNumber = firstLine.line;
        LabelNode start = new LabelNode();
        wrapper.instructions.add(toList(start, new LineNumberNode(lineNumber, start)));
        break;
      }
    }
    wrapper.instructions.add(
        isStatic
            ? new LdcInsnNode(Type.getObjectType(type.name))
            : new VarInsnNode(Opcodes.ALOAD, 0));
    wrapper.instructions.add(AccessInstrumenter.createMonitorHook(type, lineNumber));
    if (isStatic) {
      wrapper.visitInsn(Opcodes.POP);
    }
    int slot = isStatic ? 0 : 1;
    for (Type parameter : Type.getArgumentTypes(method.desc)) {
      wrapper.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), slot);
      slot += parameter.getSize();
    }
    wrapper.visitMethodInsn(
        isStatic ? Opcodes.INVOKESTATIC : Opcodes.INVOKESPECIAL,
        type.name,
        method.name,
        method.desc,
        false);
    wrapper.visitInsn(Type.getReturnType(method.desc).getOpcode(Opcodes.IRETURN));
    return wrapper;
  }
}
