namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16, UInt32 }
}

namespace UnityEngine
{
    public sealed class Mesh : Object
    {
        public Rendering.IndexFormat indexFormat { get; set; }
        public Vector3[] vertices { get; set; }
        public Vector3[] normals { get; set; }
        public Vector2[] uv { get; set; }
        public int[] triangles { get; set; }

        public void Clear() => (vertices, normals, uv, triangles) = (null, null, null, null);
        public void RecalculateTangents() { }
    }

    public sealed class MeshFilter : Component { public Mesh sharedMesh { get; set; } }
    public sealed class MeshRenderer : Component { }

    /// <summary>It holds a mesh, and nothing collides with it.</summary>
    public sealed class MeshCollider : Component { public Mesh sharedMesh { get; set; } }

    public struct Rect { public Rect(float x, float y, float width, float height) { } }

    public sealed class Texture2D : Object
    {
        public static Texture2D whiteTexture { get; } = new Texture2D();
        public int width => 4;
        public int height => 4;
    }

    public sealed class Sprite : Object
    {
        public static Sprite Create(Texture2D texture, Rect rect, Vector2 pivot, float pixelsPerUnit) => new Sprite();
    }

    public sealed class SpriteRenderer : Component
    {
        public Sprite sprite { get; set; }
        public Color color { get; set; }
    }
}
