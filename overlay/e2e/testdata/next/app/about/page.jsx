export default function About() {
  return (
    <main id="about" className="page">
      <h1 className="title">Made by walkers</h1>
      <p className="lead">We have walked every trail that we list.</p>
    </main>
  );
}
