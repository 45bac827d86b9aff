// Throws dice in Rapier, ahead of time, and records how they move. It is not told what they should show.
import RAPIER from "/static/vendor/rapier.js";
import { cross, FRAMES_A_SECOND, POSE_LENGTH, SHAPES } from "./shapes.js";

/** @import { Recording, ShapeName, Tray } from "./types.js" */

/** `simulate` works once this has settled. */
export const physicsLoaded = RAPIER.init();

const STEPS_A_FRAME = 2;
const MOST_FRAMES = 3 * FRAMES_A_SECOND;
const TIRING_FRAME = 1.2 * FRAMES_A_SECOND; // from here the felt drags, or a d20 would rock for seconds
const MOST_TRIES = 12;
const GRAVITY = 52;
const LEVEL = Math.cos(Math.PI / 180);
const SLICK = 0.001; // a die's friction
const SPACING = 2.7;
const KNOCK = 3; // the least change of speed in a frame that is heard
// Collision groups: what a collider is, then what it meets. Dice fly in through the near wall, which then shuts behind each.
const [NEAR_WALL, OUTSIDE, INSIDE] = [0x0002_ffff, 0x0001_0001, 0x0001_0003];

/** The same seed gives the same throw. @param {number} seed @returns {(low: number, high: number) => number} */
function chanceFrom(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return (low, high) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return low + ((high - low) * (state >>> 0)) / 2 ** 32;
  };
}

/** @param {RAPIER.World} world @param {Tray} tray */
function buildTray(world, { x, z }) {
  const block = (/** @type {number[]} */ ...[atX, atY, atZ]) =>
    RAPIER.ColliderDesc.cuboid(50, 50, 50).setTranslation(atX, atY, atZ).setFriction(0).setRestitution(0.7).setCollisionGroups(INSIDE);
  // Only the felt grips, so that a die slides off a wall or another die instead of leaning on it.
  const felt = block(0, -50, 0).setFriction(0.7 / SLICK).setFrictionCombineRule(RAPIER.CoefficientCombineRule.Multiply).setRestitution(0.55);
  const walls = [block(-x - 50, 0, 0), block(x + 50, 0, 0), block(0, 0, -z - 50), block(0, 0, z + 50).setCollisionGroups(NEAR_WALL)];
  for (const part of [felt, ...walls]) world.createCollider(part);
}

/** In rows from below the screen's edge. @param {RAPIER.World} world @param {ShapeName[]} shapes @param {Tray} tray @param {ReturnType<typeof chanceFrom>} between */
function letGo(world, shapes, tray, between) {
  const abreast = Math.min(shapes.length, Math.floor((2 * tray.x - 1) / SPACING));
  const hand = between(-1, 1) * Math.max(0, tray.x - (abreast * SPACING) / 2 - 0.5);
  return shapes.map((shape, at) => {
    const x = hand + ((at % abreast) - (abreast - 1) / 2) * SPACING;
    const z = tray.z * 1.4 + 1.5 + Math.floor(at / abreast) * SPACING;
    const turn = [0, 0, 0, 0].map(() => between(-1, 1));
    const [qx, qy, qz, qw] = turn.map((part) => part / Math.hypot(...turn));
    const speed = Math.sqrt(z) * between(4.6, 6.8);
    const body = world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic()
        .setCanSleep(false)
        .setTranslation(x, between(3, 5), z)
        .setRotation({ x: qx, y: qy, z: qz, w: qw })
        .setLinvel(between(-5, 5) - hand * 1.6, between(0, 6), -speed)
        .setAngvel({ x: between(-22, -10), y: between(-8, 8), z: between(-14, 14) })
        .setLinearDamping(0.5)
        .setAngularDamping(0.9),
    );
    const hull = /** @type {RAPIER.ColliderDesc} */ (RAPIER.ColliderDesc.convexHull(new Float32Array(SHAPES[shape].corners.flat())));
    world.createCollider(hull.setMass(1).setFriction(SLICK).setRestitution(0.45).setCollisionGroups(OUTSIDE), body);
    return body;
  });
}

/** @param {RAPIER.RigidBody} body @param {ShapeName} shape @param {Tray} tray */
function liesFlat(body, shape, tray) {
  const { x, y, z, w } = body.rotation();
  const heightOf = (/** @type {number[]} */ normal) => {
    const half = cross([x, y, z], normal);
    return normal[1] + 2 * (w * half[1] + cross([x, y, z], half)[1]);
  };
  const { faces, inradius } = SHAPES[shape];
  const at = body.translation();
  return at.z < tray.z && at.y < inradius + 0.05 && faces.some(({ normal }) => heightOf(normal) < -LEVEL);
}

const size = (/** @type {RAPIER.Vector} */ { x, y, z }) => Math.hypot(x, y, z);

/** @param {RAPIER.World} world @param {RAPIER.RigidBody[]} bodies @param {ShapeName[]} shapes @param {Tray} tray @returns {Omit<Recording, "tries"> | null} null if they do not stop */
function record(world, bodies, shapes, tray) {
  const poses = new Float32Array(MOST_FRAMES * bodies.length * POSE_LENGTH);
  /** @type {Recording["knocks"]} */
  const knocks = [];
  const speeds = bodies.map((body) => body.linvel());
  const [outside, leaning] = [new Set(bodies), new Set()];
  for (let frame = 0, stillFor = 0; frame < MOST_FRAMES; frame++) {
    stillFor++;
    for (const [die, body] of bodies.entries()) {
      const [at, turn, speed, was] = [body.translation(), body.rotation(), body.linvel(), speeds[die]];
      poses.set([at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w], (frame * bodies.length + die) * POSE_LENGTH);
      const jolt = Math.hypot(speed.x - was.x, speed.y - was.y, speed.z - was.z);
      if (jolt > KNOCK) knocks.push({ seconds: frame / FRAMES_A_SECOND, strength: Math.min(1, jolt / 28), pan: at.x / tray.x });
      speeds[die] = speed;
      // The felt lets go of a die that comes to lean on something, until it has slid flat.
      const slow = size(speed) < 0.3 && size(was) < 0.3;
      if (slow || leaning.has(body)) {
        const flat = liesFlat(body, shapes[die], tray);
        leaning[flat ? "delete" : "add"](body);
        body.collider(0).setFriction(flat ? SLICK : 0);
      }
      if (size(speed) > 0.06 || size(body.angvel()) > 0.1) stillFor = 0;
      if (frame > TIRING_FRAME) body.setAngularDamping(leaning.has(body) ? 1 : 1 + (frame - TIRING_FRAME) / 8);
      if (!outside.has(body)) continue;
      if (at.z < tray.z - 1.3) {
        outside.delete(body);
        body.collider(0).setCollisionGroups(INSIDE);
      } else if (speed.z > -9) body.setLinvel({ ...speed, z: -9 }, true); // none may stop short of the tray
    }
    if (stillFor > 3) return { frames: frame + 1, poses: poses.slice(0, (frame + 1) * bodies.length * POSE_LENGTH), knocks };
    for (let step = 0; step < STEPS_A_FRAME; step++) world.step();
  }
  return null;
}

/**
 * A throw that leaves a die cocked or still moving is thrown again, unseen.
 * @param {ShapeName[]} shapes @param {Tray} tray @param {number} seed
 * @returns {Recording | null} null if no try ended cleanly
 */
export function simulate(shapes, tray, seed) {
  const between = chanceFrom(seed);
  for (let tries = 1; tries <= MOST_TRIES; tries++) {
    const world = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
    try {
      world.timestep = 1 / FRAMES_A_SECOND / STEPS_A_FRAME;
      buildTray(world, tray);
      const bodies = letGo(world, shapes, tray, between);
      const recording = record(world, bodies, shapes, tray);
      if (recording && bodies.every((body, die) => liesFlat(body, shapes[die], tray))) return { ...recording, tries };
    } finally {
      world.free();
    }
  }
  return null;
}
